#include "format/replay/replay.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "expect/lint.h"
#include "json/parse.h"

/* Whether a line holds only blanks and comments. A block comment may run on from line to line. */
static bool is_blank_or_comment(const struct line *line, bool *in_block)
{
    for (size_t i = 0; i < line->length; i++) {
        char letter = line->text[i];
        char next = i + 1 < line->length ? line->text[i + 1] : '\0';
        if (*in_block ? letter == '*' && next == '/' : letter == '/' && next == '*') {
            *in_block = !*in_block;
            i++;
        } else if (!*in_block && letter != ' ' && letter != '\t') {
            return letter == '#' || (letter == '/' && next == '/');
        }
    }
    return true;
}

/* A block comment that is never closed is given as a line, so that the parser reports it. */
static bool next_line(struct line_reader *reader, struct line *line)
{
    bool in_block = false;
    for (struct line candidate; lines_next(reader, &candidate);) {
        if (!in_block) {
            *line = candidate;
        }
        if (!is_blank_or_comment(&candidate, &in_block)) {
            return true;
        }
    }
    return in_block;
}

static bool check_lengths(struct line_reader reader, const char *name, struct error *error)
{
    struct line line;
    while (lines_next(&reader, &line)) {
        if (line.length > (size_t)REPLAY_MAX_LINE_MEBIBYTES << 20) {
            return error_at(error, name, line.number,
                            "the line has %zu bytes; the limit for a line of a replay is %d MiB",
                            line.length, REPLAY_MAX_LINE_MEBIBYTES);
        }
    }
    return true;
}

/* Whether a line is the last, and stops before its braces have closed. */
static bool is_torn(const struct line *line)
{
    int64_t depth = 0;
    bool in_string = false;
    for (size_t i = 0; !line->has_ending && i < line->length; i++) {
        char letter = line->text[i];
        i += in_string && letter == '\\';
        in_string ^= letter == '"';
        depth += in_string ? 0 : (letter == '{') - (letter == '}');
    }
    return depth > 0;
}

static bool read_header(struct replay *replay, const struct replay_library *library,
                        struct error *error)
{
    const char *name = replay->source.name;
    if (!next_line(&replay->body, &replay->header_line)) {
        return error_at(error, name, 0, "the file is empty; a replay starts with a header");
    }
    struct json *object = json_parse_line(name, &replay->header_line, error);
    if (object == NULL) {
        return is_torn(&replay->header_line) &&
               error_set(error, "%s (the header is torn off, so the game cannot be known)",
                         error->text);
    }
    struct replay_header header = {0};
    bool sound = replay_header_read(object, library, &header, error);
    replay->is_reordered =
        sound && header.origin == REPLAY_RECORDING && object->first != json_get(object, "redoubt");
    json_free(object);
    replay->origin = header.origin;
    replay->has_chosen_content = library != NULL && library->replaces_content;
    replay->setup = header.setup;
    replay->loader = header.loader;
    replay->roster = header.roster;
    replay->tune = header.tune;
    return sound;
}

static bool check_entry(struct replay *replay, const struct json *object, struct entry *entry,
                        struct error *error)
{
    if (!entry_read(object, replay->setup.seats.count, entry, error)) {
        return false;
    }
    if (entry->tick < replay->last_tick) {
        return json_fail(object, error,
                         "the tick goes back from %" PRId32 " to %" PRId32
                         "; ticks may never decrease",
                         replay->last_tick, entry->tick);
    }
    if (replay_is_complete(replay) && entry->kind != ENTRY_EXPECT && entry->kind != ENTRY_HASH) {
        return json_fail(object, error, "only \"expect\" and \"hash\" may follow the end line");
    }
    replay->last_tick = entry->tick;
    replay->entry_counts[entry->kind]++;
    if (entry->note[0] != '\0') {
        note_list_add(&replay->notes, entry->tick, entry->seat, entry->note);
    }
    return expectation_lint(json_get(object, "expect"), &replay->loader.content,
                            &replay->event_kinds, error);
}

/* A crash can tear a recording's last line. In a scenario, dropping it would hide a mistake. */
static bool drop_torn_line(struct replay *replay, const struct line *line, struct error *error)
{
    if (replay->origin != REPLAY_RECORDING) {
        return error_set(error, "%s (the last line is torn off)", error->text);
    }
    replay->torn_line = line->number;
    replay->body.end = line->text;
    return true;
}

static bool read_body(struct replay *replay, struct error *error)
{
    struct line_reader reader = replay->body;
    struct line line;
    while (next_line(&reader, &line)) {
        struct json *object = json_parse_line(replay->source.name, &line, error);
        if (object == NULL) {
            return is_torn(&line) && drop_torn_line(replay, &line, error);
        }
        struct entry entry;
        bool sound = check_entry(replay, object, &entry, error);
        json_free(object);
        if (!sound) {
            return false;
        }
        if (!progress_report(replay->progress, "bytes", reader.next - replay->source.text,
                             (int64_t)replay->source.length)) {
            return error_set(error, PROGRESS_STOPPED);
        }
    }
    return true;
}

bool replay_read(struct replay *replay, struct source source, const struct replay_library *library,
                 struct error *error)
{
    struct error cause;
    *replay =
        (struct replay){.source = source, .progress = library != NULL ? library->progress : NULL};
    bool sound = lines_open(&replay->body, source, &cause) &&
                 check_lengths(replay->body, source.name, &cause) &&
                 read_header(replay, library, &cause) && read_body(replay, &cause);
    if (!sound) {
        *error = cause;
        replay_free(replay);
    }
    return sound;
}

void replay_free(struct replay *replay)
{
    setup_free(&replay->setup);
    content_loader_free(&replay->loader);
    json_free(replay->tune);
    note_list_free(&replay->notes);
    memset(replay, 0, sizeof *replay);
}

bool replay_add_line(struct replay *replay, const struct line *line, struct entry *entry,
                     struct error *error)
{
    struct json *object = json_parse_line(replay->source.name, line, error);
    bool sound = object != NULL && check_entry(replay, object, entry, error);
    json_free(object);
    entry->line = (struct line){.number = line->number};
    return sound;
}

bool replay_has_comments(const struct replay *replay)
{
    bool in_string = false;
    for (const char *letter = replay->body.next; letter < replay->body.end; letter++) {
        if (in_string && *letter == '\\') {
            letter++;
        } else if (*letter == '"') {
            in_string = !in_string;
        } else if (!in_string && (*letter == '#' || *letter == '/')) {
            return true;
        }
    }
    return false;
}

bool replay_next(const struct replay *replay, struct line_reader *reader, struct entry *entry)
{
    struct line line;
    if (!next_line(reader, &line)) {
        return false;
    }
    struct error error;
    struct json *object = json_parse_line(replay->source.name, &line, &error);
    bool was_checked =
        object != NULL && entry_read(object, replay->setup.seats.count, entry, &error);
    assert(was_checked);
    json_free(object);
    entry->line = line;
    return true;
}
