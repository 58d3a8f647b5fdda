/* Any lines of a tournament that are taken can be written back, counted, and ranked in each form.
 */
#include "fuzz/fuzz.h"
#include "sim/tournament/standings.h"
#include "json/parse.h"

#include <assert.h>

static bool read_line(const struct line *text, struct tournament_line *line)
{
    struct error error;
    struct json *value = json_parse_line("fuzz", text, &error);
    bool is_read = value != NULL && tournament_line_read(value, line, &error);
    json_free(value);
    return is_read;
}

/* What is written of a line is read as the same: a game is then a repeat, and no conflict. */
static void add_twice(struct tournament *tournament, struct tournament_line *line)
{
    struct error error;
    struct buffer text = {0};
    if (tournament_add(tournament, line, &error)) {
        tournament_line_write(&text, line);
        bool is_same = read_line(&(struct line){text.bytes, text.length - 1, 1, true}, line) &&
                       tournament_add(tournament, line, &error);
        assert(is_same);
    }
    buffer_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    struct error error;
    struct line_reader reader;
    if (!lines_open(&reader, fuzz_source(bytes, length), &error)) {
        return 0;
    }
    struct tournament tournament = {0};
    struct tournament_line line;
    for (struct line text; lines_next_nonblank(&reader, &text);) {
        if (read_line(&text, &line)) {
            add_twice(&tournament, &line);
        }
    }
    struct standings standings = standings_make(&tournament);
    struct buffer out = {0};
    standings_write_missing(&out, &standings);
    if (standings.seed_count > 0) {
        standings_write_text(&out, &standings, (struct game_folders){0});
        standings_write_json(&out, &standings);
        standings_write_csv(&out, &standings);
    }
    buffer_free(&out);
    standings_free(&standings);
    tournament_free(&tournament);
    return 0;
}
