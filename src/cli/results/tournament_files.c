#include "cli/results/tournament_files.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "cli/output.h"
#include "cli/results/json_lines.h"
#include "core/units.h"

static const char expected_input[] = "the lines of `redoubt tournament --results`";

struct tournament_reader {
    struct tournament_files *files;

    /* Only for the file that is added to: by entrant, whether it is entered for all the seeds. */
    bool *is_entered;
};

/* The first of the line's seats whose bot the tournament lacks, or NULL. */
static const struct tournament_seat *find_stranger(const struct tournament *tournament,
                                                   const struct tournament_line *line)
{
    for (int32_t seat = 0; seat < tournament_line_seats(line); seat++) {
        if (tournament_find_entrant(tournament, line->seats[seat].name) == NONE) {
            return &line->seats[seat];
        }
    }
    return NULL;
}

static bool add_if_chosen(struct tournament_reader *reader, struct tournament_line *line,
                          struct error *error)
{
    struct tournament_files *files = reader->files;
    const struct tournament_seat *stranger =
        files->has_all_entrants ? find_stranger(files->tournament, line) : NULL;

    if (!tournament_check(files->tournament, line, error)) {
        return false;
    }
    if (stranger != NULL && reader->is_entered != NULL) {
        return error_set(
            error, "\"%s\" is entered here, and not by --bot; enter it, or take out its lines",
            stranger->name);
    }
    if (stranger != NULL ||
        (line->is_game && files->has_seeds && !seed_range_holds(files->seeds, line->seeds))) {
        files->unchosen_count += line->is_game;
        return true;
    }
    if (!line->is_game && files->has_seeds) {
        if (reader->is_entered != NULL && seed_range_holds(line->seeds, files->seeds)) {
            reader->is_entered[tournament_find_entrant(files->tournament, line->seats[0].name)] =
                true;
        }
        line->seeds = files->seeds;
    }
    return tournament_add(files->tournament, line, error);
}

static bool take_line(void *context, const struct json *object, struct error *error)
{
    struct tournament_line line;

    if (!tournament_line_read(object, &line, error)) {
        return error_set(error, "%s (expected %s)", error->text, expected_input);
    }
    return add_if_chosen(context, &line, error) ||
           error_at(error, object->file, object->line, "%s", error->text);
}

static struct json_lines_input lines_for(struct tournament_reader *reader)
{
    return (struct json_lines_input){.expected = expected_input,
                                     .start = TOURNAMENT_LINE_START,
                                     .take = take_line,
                                     .context = reader};
}

bool tournament_files_read(struct tournament_files *files, const char *path, struct error *error)
{
    struct tournament_reader reader = {.files = files};
    struct json_lines_input lines = lines_for(&reader);
    struct file_list paths = {0};
    bool is_sound = true;

    if (user_file_is_standard(path) || file_describe(path).kind != FILE_FOLDER) {
        file_list_add(&paths, path);
    } else {
        is_sound = folder_walk(path, ".jsonl", &paths, error) &&
                   (paths.count > 0 || error_at(error, path, 0, "found no .jsonl file in it"));
    }
    for (int32_t i = 0; is_sound && i < paths.count; i++) {
        is_sound = user_file_is_named(&files->results, paths.paths[i]) ||
                   json_lines_read(&lines, paths.paths[i], error);
    }
    file_list_free(&paths);
    return is_sound;
}

/* Empties `text`. When standard output fails there is no error, since main() reports that. */
static bool write_lines(struct tournament_files *files, struct buffer *text, struct error *error)
{
    bool is_written = files->prints_results
                          ? output_flush(text)
                          : !user_file_is_open(&files->results) || text->length == 0 ||
                                file_append_lines(files->results.path, text, error);
    buffer_free(text);
    return is_written;
}

static bool continue_file(struct tournament_reader *reader, const char *path, struct error *error)
{
    struct user_file *file = &reader->files->results;
    struct json_lines_input lines = lines_for(reader);

    if (user_file_open(file, path, USER_FILE_EDITED, error) != LOCK_TAKEN) {
        return false;
    }
    if (file->is_stream) {
        return error_at(error, path, 0, "--results is an ordinary file, or - for standard output");
    }
    if (file_describe(path).kind == FILE_MISSING) {
        return true;
    }
    if (!json_lines_read(&lines, path, error)) {
        return error_set(error, "%s. To start afresh, give --results another file", error->text);
    }
    return !lines.is_torn || truncate(path, (off_t)lines.whole_bytes) == 0 ||
           file_fail(error, path, "write");
}

bool tournament_files_open(struct tournament_files *files, const char *path,
                           const struct tournament_line entries[], struct error *error)
{
    struct tournament_reader reader = {.files = files};
    struct buffer text = {0};

    MEMORY_NEW(reader.is_entered, files->tournament->entrant_count);
    files->prints_results = user_file_is_standard(path);
    bool is_open = files->prints_results || continue_file(&reader, path, error);
    for (int32_t i = 0; is_open && i < files->tournament->entrant_count; i++) {
        if (!reader.is_entered[i]) {
            tournament_line_write(&text, &entries[i]);
        }
    }
    free(reader.is_entered);
    return is_open && write_lines(files, &text, error);
}

bool tournament_files_add(struct tournament_files *files, const struct tournament_line *line,
                          struct error *error)
{
    struct buffer text = {0};

    tournament_line_write(&text, line);
    return write_lines(files, &text, error) && tournament_add(files->tournament, line, error);
}

void tournament_files_close(struct tournament_files *files)
{
    user_file_close(&files->results);
}
