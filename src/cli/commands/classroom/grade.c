/* `redoubt grade`: marks students' traces. */
#include <inttypes.h>

#include "base/text.h"
#include "cli/grade_maps.h"
#include "cli/map_flags.h"
#include "cli/output.h"
#include "cli/search_flags.h"
#include "format/lab/trace_file.h"
#include "path/grade/grade.h"
#include "store/user_file.h"
#include "sys/jobs.h"
#include "view/common/display_text.h"
#include "json/write.h"

/* The result for one file. */
struct marked_file {
    bool is_read;
    struct error error; /* if not */
    struct grade grade;
    int32_t cell_count;
    int32_t line; /* of the wrong step; 0 if the trace ends before it */
};

struct marking {
    struct grade_maps maps;
    struct marking_scheme scheme;
    struct file_list paths;
    void (*write)(const char *path, const struct marked_file *file, struct buffer *out);
    int32_t right_count;
    int32_t allowed_count;
    int32_t unread_count;
    int32_t slip_counts[SLIP_COUNT]; /* of the wrong and the allowed files */
};

static const char *reason_of(const struct marked_file *file)
{
    return file->is_read ? file->grade.reason : file->error.text;
}

static bool is_ok(const struct marked_file *file)
{
    return file->grade.is_right || file->grade.is_allowed;
}

static void write_text(const char *path, const struct marked_file *file, struct buffer *out)
{
    char name[FILE_PATH_BYTES];
    text_sanitize(name, sizeof name, path);
    if (file->grade.is_right) {
        buffer_printf(out, "right   %s: %" PRId32 " step%s\n", name, file->cell_count,
                      plural(file->cell_count));
    } else if (file->is_read) {
        buffer_printf(out, "%s %s: %s\n", file->grade.is_allowed ? "allowed" : "WRONG  ", name,
                      file->grade.reason);
    } else {
        buffer_printf(out, "UNREAD  %s\n", file->error.text);
    }
}

static void write_json(const char *path, const struct marked_file *file, struct buffer *out)
{
    const struct grade *grade = &file->grade;
    json_begin_object(out, NULL);
    json_write_text(out, "file", path);
    json_write_bool(out, "ok", is_ok(file));
    if (file->is_read) {
        json_write_int(out, "cells", file->cell_count);
    } else {
        json_write_bool(out, "unreadable", true);
    }
    if (grade->step > 0) {
        json_write_int(out, "step", grade->step);
    }
    if (grade->has_taken) {
        json_write_int(out, "line", file->line);
        json_write_point(out, "taken", grade->taken);
    }
    if (grade->has_wanted) {
        json_write_point(out, "wanted", grade->wanted);
    }
    if (grade->slip != SLIP_NONE) {
        json_write_text(out, "slip", slip_texts[grade->slip].name);
    }
    if (!grade->is_right) {
        json_write_text(out, "reason", reason_of(file));
    }
    json_end_object(out);
    buffer_append_byte(out, '\n');
}

static const char csv_header[] = "file,ok,step,slip,reason\n";

static void write_csv(const char *path, const struct marked_file *file, struct buffer *out)
{
    char name[FILE_PATH_BYTES];
    text_sanitize(name, sizeof name, path);
    buffer_append_csv_cell(out, name);
    buffer_printf(out, ",%s,", is_ok(file) ? "true" : "false");
    if (file->grade.step > 0) {
        buffer_printf(out, "%" PRId32, file->grade.step);
    }
    buffer_printf(out, ",%s,", file->is_read ? slip_texts[file->grade.slip].name : "unreadable");
    buffer_append_csv_cell(out, reason_of(file));
    buffer_append_byte(out, '\n');
}

static int32_t wrong_count(const struct marking *marking)
{
    return marking->paths.count - marking->right_count - marking->allowed_count -
           marking->unread_count;
}

static void write_summary(const struct marking *marking, struct buffer *out)
{
    int32_t count = marking->paths.count;
    buffer_printf(out, "%" PRId32 " files: %" PRId32 " right, ", count, marking->right_count);
    if (marking->scheme.allowed != 0) {
        buffer_printf(out, "%" PRId32 " allowed, ", marking->allowed_count);
    }
    buffer_printf(out, "%" PRId32 " wrong, %" PRId32 " unread\n", wrong_count(marking),
                  marking->unread_count);
    for (int32_t index = 1; index <= SLIP_COUNT; index++) {
        int32_t slip = index % SLIP_COUNT;
        if (marking->slip_counts[slip] > 0) {
            buffer_printf(out, "%6" PRId32 "  %s\n", marking->slip_counts[slip],
                          slip != SLIP_NONE ? slip_texts[slip].words : "no single slip");
        }
    }
}

static bool is_folder(const char *path)
{
    return !user_file_is_standard(path) && file_describe(path).kind == FILE_FOLDER;
}

static void mark(void *context, uint64_t index, void *result)
{
    const struct marking *marking = context;
    struct marked_file *file = result;
    const char *path = marking->paths.paths[index];
    struct buffer text = {0};
    struct trace trace = {0};
    const struct search_problem *problem = NULL;
    file->is_read =
        (!is_folder(path) ||
         error_at(&file->error, path, 0, "found no file to mark in this folder")) &&
        (problem = grade_maps_find(&marking->maps, path, &file->error)) != NULL &&
        user_file_read(path, TRACE_MAX_FILE_BYTES, &text, &file->error) &&
        trace_read((struct source){path, text.bytes, text.length}, &trace, &file->error);
    buffer_free(&text);
    if (file->is_read) {
        file->grade = grade_by_scheme(problem, &marking->scheme,
                                      (struct taken_cells){trace.cells, trace.count});
        file->cell_count = trace.count;
        file->line = file->grade.has_taken ? trace.lines[file->grade.step - 1] : 0;
    }
    trace_free(&trace);
}

static bool deliver(void *context, uint64_t index, void *result)
{
    struct marking *marking = context;
    const struct marked_file *file = result;
    marking->right_count += file->grade.is_right;
    marking->allowed_count += file->grade.is_allowed;
    marking->unread_count += !file->is_read;
    marking->slip_counts[file->grade.slip] += file->is_read && !file->grade.is_right;
    struct buffer out = {0};
    marking->write(marking->paths.paths[index], file, &out);
    bool is_written = output_flush(&out);
    buffer_free(&out);
    return is_written &&
           progress_report(&output_progress, "files", (int64_t)index + 1, marking->paths.count);
}

/* A folder stands for every file in it but a map. With none, it is listed itself, and fails. */
static void list_traces(const char *operand, const struct grade_maps *maps, struct file_list *paths)
{
    int32_t old_count = paths->count;
    struct file_list found = {0};
    struct error error;
    if (is_folder(operand) && !folder_walk(operand, "", &found, &error)) {
        output_error(&error);
        file_list_free(&found);
    }
    for (int32_t index = 0; index < found.count; index++) {
        if (!grade_maps_include(maps, found.paths[index])) {
            file_list_add(paths, found.paths[index]);
        }
    }
    if (paths->count == old_count) {
        file_list_add(paths, operand);
    }
    file_list_free(&found);
}

static enum exit_status mark_all(const struct arguments *arguments, struct marking *marking)
{
    bool is_csv = arguments_has(arguments, "csv");
    marking->write = is_csv                             ? write_csv
                     : arguments_has(arguments, "json") ? write_json
                                                        : write_text;
    struct buffer out = {0};
    buffer_append_text(&out, is_csv ? csv_header : "");
    output_flush(&out);
    jobs_run(&(struct jobs){.count = (uint64_t)marking->paths.count,
                            .threads = arguments_integer(arguments, "jobs", 0),
                            .result_bytes = sizeof(struct marked_file),
                            .context = marking,
                            .work = mark,
                            .deliver = deliver});
    if (marking->paths.count > 1) {
        write_summary(marking, &out);
    }
    if (marking->write == write_text) {
        output_flush(&out);
    } else {
        output_messages(&out);
    }
    buffer_free(&out);
    return marking->unread_count > 0   ? EXIT_UNUSABLE
           : wrong_count(marking) == 0 ? EXIT_OK
                                       : EXIT_CHECK_FAILED;
}

static bool allow_slip(const char *name, uint32_t *allowed, struct error *error)
{
    struct buffer names = {0};
    uint32_t found = 0;
    for (int32_t slip = 0; slip < SLIP_COUNT; slip++) {
        if ((allowable_slips >> slip & 1) != 0) {
            buffer_printf(&names, "%s%s", names.length > 0 ? ", " : "", slip_texts[slip].name);
            found |= (uint32_t)text_same(name, slip_texts[slip].name) << slip;
        }
    }
    if (found == 0) {
        error_format(error, "--allow: found \"%s\"; expected one of %s", name, buffer_text(&names));
    }
    buffer_free(&names);
    *allowed |= found;
    return found != 0;
}

static bool read_scheme(const struct arguments *arguments, struct marking_scheme *scheme,
                        struct error *error)
{
    scheme->is_strict = arguments_has(arguments, "strict");
    bool ok = arguments_exclude(arguments, "strict", "allow", error);
    const char *name;
    for (int32_t index = 0; ok && (name = arguments_text_at(arguments, "allow", index)) != NULL;
         index++) {
        ok = allow_slip(name, &scheme->allowed, error);
    }
    return ok;
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    if (arguments_has(arguments, "starter")) {
        return output_shipped_file("starters/search.py", error) ? EXIT_OK : EXIT_UNUSABLE;
    }
    if (arguments->operand_count < 2) {
        error_format(error, "missing %s", arguments->subcommand->operands);
        return EXIT_UNUSABLE;
    }
    if (!arguments_has(arguments, "algo")) {
        error_format(error, "give the search that was set, as in --algo bfs");
        return EXIT_UNUSABLE;
    }
    struct marking marking = {0};
    enum exit_status status = EXIT_UNUSABLE;
    if (arguments_exclude(arguments, "json", "csv", error) &&
        read_scheme(arguments, &marking.scheme, error) &&
        grade_maps_load(&marking.maps, arguments, error)) {
        marking.scheme.problems = marking.maps.usable;
        marking.scheme.problem_count = marking.maps.usable_count;
        for (int32_t index = 1; index < arguments->operand_count; index++) {
            list_traces(arguments->operands[index], &marking.maps, &marking.paths);
        }
        grade_maps_warn_of_unused(&marking.maps, &marking.paths);
        status = mark_all(arguments, &marking);
    }
    file_list_free(&marking.paths);
    grade_maps_free(&marking.maps);
    return status;
}

static const struct flag flags[] = {
    {"strict", NULL, "Accept only the order that `path --trace` gives", .kind = FLAG_SWITCH},
    {"allow", "SLIP",
     "Accept a trace whose only fault is this slip, such as twice; may be repeated",
     .kind = FLAG_TEXT, .repeats = true},
    {"json", NULL, "Print one line of JSON a file", .kind = FLAG_SWITCH},
    {"csv", NULL, "Print one row of CSV a file", .kind = FLAG_SWITCH},
    {"starter", NULL, "Print a BFS in Python for students to start from, and mark nothing",
     .kind = FLAG_SWITCH},
    {"jobs", "N", "Files to mark at once (default: one a core)", .kind = FLAG_INTEGER, .low = 1,
     .high = JOBS_MAX_THREADS},
};

static const struct flag_group own_flags = FLAG_GROUP("Options", flags);

const struct subcommand grade_subcommand = {
    .name = "grade",
    .summary = "Mark students' searches, and name the first wrong step of each",
    .description =
        "A TRACE is the cells that a search took, in order: one x,y a line, the output "
        "of `path --trace`, or a Posthoc trace in JSON. A folder stands for every file "
        "in it. If MAP is a folder, each trace is marked on the map that its name begins with. "
        "--algo must be given, and any legal tie-break is right. Exits with 1 if "
        "a search is wrong, or 2 if a file cannot be read, after marking all the "
        "others. See MARKING in redoubt-teaching(7).",
    .examples = "redoubt grade maze.txt trace.txt --algo bfs\n"
                "redoubt grade maze.txt handed-in/ --algo astar --moves 8 --csv >marks.csv",
    .operands = "MAP TRACE...",
    .max_operands = SUBCOMMAND_ANY_OPERANDS,
    .groups = {&own_flags, &search_flags, &map_flags},
    .run = run,
};
