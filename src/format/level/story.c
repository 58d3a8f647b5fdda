/* A level's lines of story or coaching, and the moments at which they come and go. */
#include "base/text.h"
#include "format/level/parts.h"

static const char *const measure_names[MEASURE_COUNT] = {
    [MEASURE_READ] = "read",         [MEASURE_MOUSE] = "mouse",       [MEASURE_HOLDING] = "holding",
    [MEASURE_CURSOR] = "cursor",     [MEASURE_ANCHORED] = "anchored", [MEASURE_PAUSED] = "paused",
    [MEASURE_SPEED] = "speed",       [MEASURE_SCOUTING] = "scouting", [MEASURE_MARKET] = "market",
    [MEASURE_CLOSED] = "closed",     [MEASURE_TOWERS] = "towers",     [MEASURE_LEVEL] = "level",
    [MEASURE_ROUTE] = "route",       [MEASURE_CALLED] = "called",     [MEASURE_CLEARED] = "cleared",
    [MEASURE_LEAKS] = "leaks",       [MEASURE_NODES] = "nodes",       [MEASURE_CAMPS] = "camps",
    [MEASURE_GATHERED] = "gathered", [MEASURE_PICKED] = "picked",     [MEASURE_DRAFTED] = "drafted",
    [MEASURE_WON] = "won",           [MEASURE_LOST] = "lost",
};

/* A measure's name, for a count of 1; or {"NAME": COUNT}. It is one from `first` to `last`. */
static bool read_moment(const struct json *value, enum story_measure first, enum story_measure last,
                        struct story_moment *moment, struct error *error)
{
    const char *const *names = measure_names + first;
    int32_t name_count = (int32_t)last - (int32_t)first + 1;
    int32_t choice = 0;
    if (value == NULL) {
        return true;
    }
    moment->count = 1;
    if (value->kind == JSON_OBJECT && value->count == 1) {
        if (!json_expect_keys(value, names, name_count, error) ||
            !json_to_i32(value->first, 1, MAX_CONTENT_AMOUNT, &moment->count, error)) {
            return false;
        }
        choice = text_find(value->first->key, names, name_count);
    } else if (value->kind != JSON_STRING) {
        return json_mismatch(value, "a moment, such as \"called\" or {\"cleared\": 3}", error);
    } else if (!json_to_choice(value, names, name_count, &choice, error)) {
        return false;
    }
    moment->measure = (enum story_measure)((int32_t)first + choice);
    return true;
}

static bool read_line(const struct json *object, const struct map *map, int32_t wave_count,
                      struct story_line *line, struct error *error)
{
    static const char *const keys[] = {"say", "with_mouse", "from", "until", "at"};
    const struct json *at = json_get(object, "at");
    line->has_place = at != NULL;
    if (!json_expect_keys(object, keys, COUNT_OF(keys), error) ||
        !json_require(object, "say", error) ||
        !json_to_text(json_get(object, "say"), line->say, sizeof line->say, error) ||
        !json_to_text(json_get(object, "with_mouse"), line->with_mouse, sizeof line->with_mouse,
                      error) ||
        !read_moment(json_get(object, "from"), MEASURE_TOWERS, MEASURE_LOST, &line->from, error) ||
        !read_moment(json_get(object, "until"), MEASURE_READ, MEASURE_DRAFTED, &line->until,
                     error) ||
        !json_to_point(at, 0, MAX_BOARD_SIDE, &line->at, error)) {
        return false;
    }
    if (at != NULL && !point_inside(line->at, map->width, map->height)) {
        return json_fail(at, error, "[%d, %d] is off the map, which is %dx%d", (int)line->at.x,
                         (int)line->at.y, (int)map->width, (int)map->height);
    }
    bool counts_waves =
        line->from.measure == MEASURE_CALLED || line->from.measure == MEASURE_CLEARED;
    if (counts_waves && wave_count > 0 && line->from.count > wave_count) {
        return json_fail(json_get(object, "from"), error, "the level has only %d %s",
                         (int)wave_count, wave_count == 1 ? "wave" : "waves");
    }
    return line->until.measure != MEASURE_CURSOR || json_require(object, "at", error);
}

bool level_read_story(const struct json *list, const struct map *map, struct level *level,
                      struct error *error)
{
    bool sound = json_expect_array(list, 0, MAX_STORY_LINES, error);
    JSON_FOR_EACH (object, list) {
        sound = sound && read_line(object, map, level->waves.count,
                                   &level->story[level->story_count++], error);
    }
    return sound;
}
