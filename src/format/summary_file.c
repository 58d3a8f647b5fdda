#include "format/summary_file.h"

#include "json/parse.h"
#include "json/write.h"

enum {
    MAX_LINE_BYTES = 4096,
};

/* What release 1.0 did not have is left out where it has its default. */
static void write_additions(const struct summary *summary, struct buffer *out)
{
    const struct {
        const char *key;
        const char *text;
    } texts[] = {{"commander", summary->commander},
                 {"level", summary->level},
                 {"title", summary->title},
                 {"achievements", summary->achievements}};
    const struct {
        const char *key;
        int64_t number;
    } numbers[] = {{"rank", summary->rank},
                   {"rules", summary->rules},
                   {"day", summary->day},
                   {"kills", summary->kills},
                   {"earned", summary->earned_gold},
                   {"leaked_waves", summary->leaked_waves},
                   {"medals", summary->medals},
                   {"route", summary->route_steps},
                   {"spent", summary->spent_gold}};
    const struct {
        const char *key;
        bool truth;
        bool fallback;
    } flags[] = {{"counts", summary->counts, summary->ranked},
                 {"extended", summary->extended, false},
                 {"hinted", summary->hinted, false},
                 {"taken_over", summary->taken_over, false},
                 {"puzzle", summary->puzzle, false}};
    for (int32_t i = 0; i < COUNT_OF(texts); i++) {
        if (texts[i].text[0] != '\0') {
            json_write_text(out, texts[i].key, texts[i].text);
        }
    }
    for (int32_t i = 0; i < COUNT_OF(numbers); i++) {
        if (numbers[i].number > 0) {
            json_write_int(out, numbers[i].key, numbers[i].number);
        }
    }
    for (int32_t i = 0; i < COUNT_OF(flags); i++) {
        if (flags[i].truth != flags[i].fallback) {
            json_write_bool(out, flags[i].key, flags[i].truth);
        }
    }
}

void summary_write(const struct summary *summary, struct buffer *out)
{
    json_begin_object(out, NULL);
    json_write_text(out, "game", summary->game);
    json_write_text(out, "player", summary->player);
    json_write_text(out, "mode", summary->mode);
    json_write_text(out, "difficulty", summary->difficulty);
    json_write_text(out, "outcome", summary->outcome);
    json_write_u64(out, "seed", summary->seed);
    json_write_bool(out, "endless", summary->endless);
    json_write_bool(out, "daily", summary->daily);
    json_write_bool(out, "ranked", summary->ranked);
    json_write_int(out, "wave", summary->wave);
    json_write_int(out, "lives", summary->lives);
    json_write_int(out, "ticks", summary->ticks);
    json_write_int(out, "score", summary->score);
    json_write_int(out, "played", summary->played_seconds);
    write_additions(summary, out);
    json_end_object(out);
    buffer_append_byte(out, '\n');
}

static bool read_texts(const struct json *object, struct summary *out, struct error *error)
{
    return json_to_text(json_get(object, "game"), out->game, sizeof out->game, error) &&
           json_to_text(json_get(object, "player"), out->player, sizeof out->player, error) &&
           json_to_text(json_get(object, "mode"), out->mode, sizeof out->mode, error) &&
           json_to_text(json_get(object, "difficulty"), out->difficulty, sizeof out->difficulty,
                        error) &&
           json_to_text(json_get(object, "commander"), out->commander, sizeof out->commander,
                        error) &&
           json_to_text(json_get(object, "outcome"), out->outcome, sizeof out->outcome, error);
}

static bool read_numbers(const struct json *object, struct summary *out, struct error *error)
{
    return json_to_u64(json_get(object, "seed"), &out->seed, error) &&
           json_to_bool(json_get(object, "endless"), &out->endless, error) &&
           json_to_bool(json_get(object, "daily"), &out->daily, error) &&
           json_to_bool(json_get(object, "ranked"), &out->ranked, error) &&
           json_to_i32(json_get(object, "rank"), 0, INT32_MAX, &out->rank, error) &&
           json_to_i32(json_get(object, "wave"), 0, INT32_MAX, &out->wave, error) &&
           json_to_i32(json_get(object, "lives"), 0, INT32_MAX, &out->lives, error) &&
           json_to_i32(json_get(object, "ticks"), 0, INT32_MAX, &out->ticks, error) &&
           json_to_i32(json_get(object, "score"), 0, INT32_MAX, &out->score, error) &&
           json_to_i64(json_get(object, "played"), 0, JSON_MAX_WHOLE, &out->played_seconds, error);
}

/* A line of release 1.0 is of revision 1, and its daily has the date for a seed. */
static bool read_additions(const struct json *object, struct summary *out, struct error *error)
{
    int32_t medals = 0;
    out->rules = 1;
    out->counts = out->ranked;
    out->day = out->daily && out->seed <= SUMMARY_LAST_DAY ? (int32_t)out->seed : 0;
    bool sound =
        json_to_i32(json_get(object, "rules"), 1, INT32_MAX, &out->rules, error) &&
        json_to_i32(json_get(object, "day"), 0, SUMMARY_LAST_DAY, &out->day, error) &&
        json_to_bool(json_get(object, "counts"), &out->counts, error) &&
        json_to_bool(json_get(object, "extended"), &out->extended, error) &&
        json_to_bool(json_get(object, "hinted"), &out->hinted, error) &&
        json_to_bool(json_get(object, "taken_over"), &out->taken_over, error) &&
        json_to_i32(json_get(object, "kills"), 0, INT32_MAX, &out->kills, error) &&
        json_to_i32(json_get(object, "earned"), 0, INT32_MAX, &out->earned_gold, error) &&
        json_to_i32(json_get(object, "leaked_waves"), 0, INT32_MAX, &out->leaked_waves, error) &&
        json_to_text(json_get(object, "level"), out->level, sizeof out->level, error) &&
        json_to_text(json_get(object, "title"), out->title, sizeof out->title, error) &&
        json_to_bool(json_get(object, "puzzle"), &out->puzzle, error) &&
        json_to_i32(json_get(object, "medals"), 0, INT32_MAX, &medals, error) &&
        json_to_i32(json_get(object, "route"), 0, INT32_MAX, &out->route_steps, error) &&
        json_to_i32(json_get(object, "spent"), 0, INT32_MAX, &out->spent_gold, error) &&
        json_to_text(json_get(object, "achievements"), out->achievements, sizeof out->achievements,
                     error);
    out->medals = (uint32_t)medals;
    return sound;
}

bool summary_read(const char *file, const struct line *line, struct summary *summary,
                  struct error *error)
{
    if (line->length > MAX_LINE_BYTES) {
        return error_at(error, file, line->number, "the line is over the limit of %d bytes",
                        MAX_LINE_BYTES);
    }
    struct summary read = {0};
    struct json *object = json_parse_line(file, line, error);
    bool sound = object != NULL && json_require(object, "game", error) &&
                 json_require(object, "score", error) && read_texts(object, &read, error) &&
                 read_numbers(object, &read, error) && read_additions(object, &read, error);
    json_free(object);
    if (sound) {
        *summary = read;
    }
    return sound;
}
