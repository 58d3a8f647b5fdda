#include "core/map_use.h"

#include <inttypes.h>
#include <stdlib.h>

#include "core/units.h"

enum map_use map_use_in(enum mode mode)
{
    return mode == MODE_TILES ? MAP_FOR_ROADS : MAP_FOR_GAME;
}

bool map_size_suits(size_t width, size_t height, enum map_use use, struct error *error)
{
    size_t side = use == MAP_FOR_SEARCH ? (size_t)MAP_MAX_SEARCH_SIDE : (size_t)MAX_BOARD_SIDE;
    return (width <= side && height <= side) ||
           error_set(error, "the map is too %s; the limit is %zu x %zu%s",
                     width > side ? "wide" : "tall", side, side,
                     use == MAP_FOR_SEARCH ? "" : " in a game");
}

static bool refuse_cell(const struct map *map, int32_t cell, const char *fault, int32_t *row,
                        struct error *error)
{
    *row = cell / map->width;
    return error_set(error, "the %s at [%" PRId32 ", %" PRId32 "] %s",
                     map->letters[cell] == MAP_BASE ? "base" : "spawn", cell % map->width, *row,
                     fault);
}

static bool check_base_is_alone(const struct map *map, struct point base, int32_t *row,
                                struct error *error)
{
    for (int32_t cell = base.y * map->width + base.x + 1; cell < map->width * map->height; cell++) {
        if (map->letters[cell] == MAP_BASE) {
            return refuse_cell(map, cell, "is a second one; a map has one B", row, error);
        }
    }
    return true;
}

static bool check_routes(const struct map *map, struct point base, bool by_road, int32_t *row,
                         struct error *error)
{
    const char *fault = by_road ? "has no route to the base; in tiles mode it needs a road (=)"
                                : "has no route to the base";
    bool *reached = map_flood(map, base, by_road ? map_letter_is_road : map_letter_is_walkable);
    bool sound = true;
    for (int32_t cell = 0; sound && cell < map->width * map->height; cell++) {
        sound = map->letters[cell] != MAP_SPAWN || reached[cell] ||
                refuse_cell(map, cell, fault, row, error);
    }
    free(reached);
    return sound;
}

bool map_suits(const struct map *map, enum map_use use, int32_t *row, struct error *error)
{
    struct point base;
    struct point spawn;
    bool has_base = map_find(map, MAP_BASE, &base);
    *row = NONE;
    if (!map_size_suits((size_t)map->width, (size_t)map->height, use, error) ||
        (has_base && !check_base_is_alone(map, base, row, error))) {
        return false;
    }
    if (use == MAP_FOR_SEARCH) {
        return true;
    }
    if (!has_base) {
        return error_set(error, "the map has no base; a game needs one B");
    }
    if (!map_find(map, MAP_SPAWN, &spawn)) {
        return error_set(error, "the map has no spawn; a game needs at least one S");
    }
    return check_routes(map, base, use == MAP_FOR_ROADS, row, error);
}
