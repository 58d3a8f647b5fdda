/* `redoubt check`: validates content, maps and lessons, as the program would on loading them. */
#include <inttypes.h>

#include "base/text.h"
#include "cli/arguments.h"
#include "cli/output.h"
#include "format/content/resolve.h"
#include "format/lab/lesson_file.h"
#include "store/content_files.h"
#include "store/shipped.h"
#include "json/parse.h"
#include "json/write.h"

static const char *const use_names[] = {
    [MAP_FOR_SEARCH] = "lab",
    [MAP_FOR_GAME] = "maze",
    [MAP_FOR_ROADS] = "tiles",
};

enum subject {
    SUBJECT_ANY,
    SUBJECT_CONTENT,
    SUBJECT_MAP,
    SUBJECT_LESSON,
};

struct checkup {
    struct content_loader loader;
    bool lacks_content; /* a file of it could not be added */
    enum map_use use;
    int32_t map_count;
    int32_t lesson_count;
    int32_t fault_count;
};

struct tally {
    const char *name;
    int32_t count;
};

static void tell_fault(struct checkup *checkup, const struct error *error)
{
    output_error(error);
    checkup->fault_count++;
}

static void tell_content_fault(struct checkup *checkup, const struct error *error)
{
    tell_fault(checkup, error);
    checkup->lacks_content = true;
}

/* By its keys; of JSON that does not parse, only the name can tell. */
static enum subject subject_of(struct source source)
{
    if (text_has_suffix(source.name, ".map") || text_has_suffix(source.name, ".txt")) {
        return SUBJECT_MAP;
    }
    if (map_form_of(source) != MAP_FORM_JSON) {
        return text_has_suffix(source.name, ".json") ? SUBJECT_CONTENT : SUBJECT_MAP;
    }
    struct error ignored;
    struct json *value = json_parse(source, &ignored);
    enum subject subject = json_get(value, "rows") != NULL     ? SUBJECT_MAP
                           : json_get(value, "lesson") != NULL ? SUBJECT_LESSON
                                                               : SUBJECT_CONTENT;
    json_free(value);
    return subject;
}

static void check_lesson(struct checkup *checkup, struct source source)
{
    struct error error;
    struct lesson lesson = {0};
    if (!lesson_read(source, &lesson, &error)) {
        tell_fault(checkup, &error);
    }
    lesson_free(&lesson);
    checkup->lesson_count++;
}

static void check_map(struct checkup *checkup, struct source source)
{
    struct error error;
    struct map map = {0};
    enum map_use use = map_form_of(source) == MAP_FORM_MOVING_AI ? MAP_FOR_SEARCH : checkup->use;
    if (!map_read(source, use, &map, &error)) {
        tell_fault(checkup, &error);
    }
    map_free(&map);
    checkup->map_count++;
}

static void check_source(struct checkup *checkup, struct source source, enum subject subject)
{
    struct error error;
    if (subject == SUBJECT_MAP) {
        check_map(checkup, source);
    } else if (subject == SUBJECT_LESSON) {
        check_lesson(checkup, source);
    } else if (!content_loader_add(&checkup->loader, source, &error)) {
        tell_content_fault(checkup, &error);
    }
}

static void check_file(struct checkup *checkup, const char *path, enum subject subject)
{
    struct error error;
    struct buffer text = {0};
    if (text_has_suffix(path, ".replay")) {
        error_format(&error, "%s: a replay is checked by `redoubt verify`", path);
        tell_fault(checkup, &error);
    } else if (!file_read(path, MAP_MAX_FILE_BYTES, &text, &error)) {
        tell_fault(checkup, &error);
    } else {
        struct source source = {path, text.bytes, text.length};
        check_source(checkup, source, subject != SUBJECT_ANY ? subject : subject_of(source));
    }
    buffer_free(&text);
}

/* Returns how many files there were. */
static int32_t check_files_in(struct checkup *checkup, const char *folder, enum subject subject)
{
    struct error error;
    struct file_list files = {0};
    bool is_listed = subject == SUBJECT_LESSON ? folder_walk(folder, ".json", &files, &error)
                                               : map_files_walk(folder, &files, &error);
    if (!is_listed) {
        tell_fault(checkup, &error);
    }
    int32_t count = files.count;
    for (int32_t i = 0; i < count; i++) {
        check_file(checkup, files.paths[i], subject);
    }
    file_list_free(&files);
    return count;
}

static void check_subfolder(struct checkup *checkup, const char *folder, const char *name,
                            enum subject subject)
{
    char path[FILE_PATH_BYTES];
    file_join(path, folder, name);
    if (file_describe(path).kind == FILE_FOLDER) {
        check_files_in(checkup, path, subject);
    }
}

/* What cannot be read counts as content, so that laying it tells why. */
static bool holds_content(const char *folder)
{
    struct error ignored;
    struct file_list files = {0};
    struct buffer text = {0};
    bool is_found = !content_files_list(folder, &files, &ignored);
    for (int32_t i = 0; !is_found && i < files.count; i++) {
        const char *path = files.paths[i];
        is_found = !file_read(path, MAP_MAX_FILE_BYTES, &text, &ignored) ||
                   subject_of((struct source){path, text.bytes, text.length}) == SUBJECT_CONTENT;
    }
    buffer_free(&text);
    file_list_free(&files);
    return is_found;
}

/* As content_files_lay() does, but on past a file that fails. Files that follow are a new layer. */
static void lay_folder(struct checkup *checkup, const char *folder)
{
    struct error error;
    struct file_list files = {0};
    if (!content_files_list(folder, &files, &error)) {
        tell_content_fault(checkup, &error);
    }
    content_loader_begin_layer(&checkup->loader);
    for (int32_t i = 0; i < files.count; i++) {
        if (!content_files_add(&checkup->loader, files.paths[i], &error)) {
            tell_content_fault(checkup, &error);
        }
    }
    content_loader_begin_layer(&checkup->loader);
    file_list_free(&files);
}

static void check_content(struct checkup *checkup)
{
    struct error error;
    if (content_loader_resolve(&checkup->loader, &error)) {
        return;
    }
    if (checkup->loader.document == NULL) {
        tell_fault(checkup, &error);
        return;
    }
    struct buffer lines = {0};
    content_list_faults(checkup->loader.document, checkup->lacks_content, &lines);
    struct line_reader reader = {buffer_text(&lines), buffer_text(&lines) + lines.length, 0};
    for (struct line line; lines_next(&reader, &line);) {
        output_message("%.*s", (int)line.length, line.text);
    }
    buffer_free(&lines);
    checkup->fault_count++;
}

/* A folder with content is taken just as --content takes it; any other, file by file. */
static void check_folder(struct checkup *checkup, const char *folder)
{
    struct error error;
    if (!holds_content(folder)) {
        if (check_files_in(checkup, folder, SUBJECT_ANY) == 0) {
            error_format(&error, "%s: nothing to check; expected *.json, *.txt or *.map", folder);
            tell_fault(checkup, &error);
        }
        return;
    }
    lay_folder(checkup, folder);
    check_subfolder(checkup, folder, "maps", SUBJECT_MAP);
    check_subfolder(checkup, folder, "lessons", SUBJECT_LESSON);
}

static void print_tallies(const struct tally tallies[], int32_t count, bool as_json)
{
    struct buffer out = {0};
    if (as_json) {
        json_begin_object(&out, NULL);
        json_begin_object(&out, "counts");
        for (int32_t i = 0; i < count; i++) {
            json_write_int(&out, tallies[i].name, tallies[i].count);
        }
        json_end_object(&out);
        json_end_object(&out);
    } else {
        for (int32_t i = 0; i < count; i++) {
            buffer_printf(&out, "%5" PRId32 " %s\n", tallies[i].count, tallies[i].name);
        }
        buffer_append_text(&out, "No fault found.");
    }
    buffer_append_byte(&out, '\n');
    output_flush(&out);
    buffer_free(&out);
}

static void print_counts(const struct checkup *checkup, bool as_json)
{
    const struct content *content = &checkup->loader.content;
    const int32_t *counts = content->counts;
    int32_t towers = 0;
    int32_t bosses = 0;
    int32_t islands = 0;
    for (int32_t i = 0; i < counts[SECTION_BUILDINGS]; i++) {
        towers += content->buildings[i].role == ROLE_TOWER;
    }
    for (int32_t i = 0; i < counts[SECTION_ENEMIES]; i++) {
        bosses += content->enemies[i].boss;
    }
    for (int32_t i = 0; i < counts[SECTION_TILES]; i++) {
        islands += content->tiles[i].tier == 0;
    }
    const struct tally tallies[] = {
        {"towers", towers},
        {"buildings", counts[SECTION_BUILDINGS] - towers},
        {"enemies", counts[SECTION_ENEMIES] - bosses},
        {"bosses", bosses},
        {"traits", counts[SECTION_TRAITS]},
        {"abilities", counts[SECTION_ABILITIES]},
        {"trees", counts[SECTION_TREES]},
        {"statuses", counts[SECTION_STATUSES]},
        {"tiles", counts[SECTION_TILES] - islands},
        {"islands", islands},
        {"blocks", counts[SECTION_BLOCKS]},
        {"relics", counts[SECTION_RELICS]},
        {"sends", counts[SECTION_SENDS]},
        {"maps", checkup->map_count},
        {"lessons", checkup->lesson_count},
    };
    print_tallies(tallies, COUNT_OF(tallies), as_json);
}

static void check_path(struct checkup *checkup, const char *path)
{
    if (file_describe(path).kind == FILE_FOLDER) {
        check_folder(checkup, path);
    } else {
        check_file(checkup, path, SUBJECT_ANY);
    }
}

static enum exit_status run_check(const struct arguments *arguments, struct error *error)
{
    char shipped[FILE_PATH_BYTES];
    if (!shipped_path(shipped, "", error)) {
        return EXIT_UNUSABLE;
    }
    struct checkup checkup = {.use =
                                  (enum map_use)arguments_choice(arguments, "for", MAP_FOR_GAME)};
    const char *overlay = arguments_text(arguments, "content", NULL);
    if (arguments->operand_count == 0 && overlay == NULL) {
        check_folder(&checkup, shipped);
    } else {
        lay_folder(&checkup, shipped);
    }
    if (overlay != NULL) {
        check_path(&checkup, overlay);
    }
    for (int32_t i = 0; i < arguments->operand_count; i++) {
        check_path(&checkup, arguments->operands[i]);
    }
    check_content(&checkup);
    if (checkup.fault_count == 0) {
        print_counts(&checkup, arguments_has(arguments, "json"));
    }
    content_loader_free(&checkup.loader);
    return checkup.fault_count == 0 ? EXIT_OK : EXIT_UNUSABLE;
}

static const struct flag flags[] = {
    {"content", "DIR", "Lay this folder first, as a game would", .kind = FLAG_FOLDER},
    {"for", NULL, "What the maps must be fit for (default maze)", FLAG_CHOICES(use_names)},
    {"json", NULL, "Print the counts as JSON", .kind = FLAG_SWITCH},
};
static const struct flag_group own_flags = FLAG_GROUP("Options", flags);

const struct subcommand check_subcommand = {
    .name = "check",
    .summary = "Validate content, maps and lessons",
    .description = "Each PATH is a content file, a map, a lesson, or a folder of them. Content is "
                   "laid over the shipped content and checked with it. With no PATH, all that "
                   "ships is checked. See redoubt-content(5).",
    .examples = "redoubt check my-mod/\nredoubt check --for tiles crossroads.txt",
    .operands = "[PATH...]",
    .max_operands = SUBCOMMAND_ANY_OPERANDS,
    .groups = {&own_flags},
    .run = run_check,
};
