#include "core/mapgen/island.h"

#include <stdlib.h>

#include "base/macros.h"
#include "base/random.h"
#include "core/drafts/tiles.h"
#include "core/setup.h"

enum {
    /* The standard world is what an 80 x 24 screen shows. */
    STANDARD_WIDTH = 30,
    STANDARD_HEIGHT = 20,
    WIDE_MAZE_SCALE = 2,
    WIDE_PLOTS_SIDE = 12,

    /* Nothing is scattered this near the spawn or the base. */
    CLEARING_STEPS = 3,
    MAX_TRIES = 200,
};

struct island {
    struct map map;
    struct random random;
    struct point spawn;
    struct point base;
};

/* How many patches of a letter a standard island gets, and how large each is. */
static const struct patches {
    char letter;
    int32_t count;
    int32_t least_cells;
    int32_t most_cells;
} patches[] = {
    {MAP_WATER, 1, 3, 6},   {MAP_TREES, 2, 2, 4}, {MAP_QUARRY, 2, 2, 3},
    {MAP_CRYSTAL, 2, 1, 2}, {MAP_ROCK, 5, 1, 4},
};

static bool is_free(const struct island *island, struct point at)
{
    return point_inside(at, island->map.width, island->map.height) &&
           map_at(&island->map, at) == MAP_GROUND &&
           point_chebyshev_steps(at, island->spawn) > CLEARING_STEPS &&
           point_chebyshev_steps(at, island->base) > CLEARING_STEPS;
}

static void flood_cell(struct island *island, struct point at)
{
    if (is_free(island, at)) {
        map_set(&island->map, at, MAP_WATER);
    }
}

/* Floods a triangle in each corner. */
static void round_corners(struct island *island)
{
    int32_t right = island->map.width - 1;
    int32_t bottom = island->map.height - 1;
    for (int32_t corner = 0; corner < 4; corner++) {
        int32_t size = random_between(&island->random, 3, 5);
        for (int32_t y = 1; y < size; y++) {
            for (int32_t x = 1; x + y <= size; x++) {
                flood_cell(island,
                           (struct point){corner & 1 ? right - x : x, corner & 2 ? bottom - y : y});
            }
        }
    }
}

/* A shallow bay in the north or the south shore. */
static void cut_bay(struct island *island, bool south)
{
    int32_t left = random_between(&island->random, 5, island->map.width - 12);
    int32_t width = random_between(&island->random, 3, 7);
    for (int32_t depth = 0; depth < 2; depth++) {
        for (int32_t x = left + 2 * depth; x < left + width - depth; x++) {
            flood_cell(island,
                       (struct point){x, south ? island->map.height - 2 - depth : 1 + depth});
        }
    }
}

/* Whether a patch may start here: with free ground all round, so that patches stay apart. */
static bool is_roomy(const struct island *island, struct point at)
{
    bool roomy = true;
    for (int32_t i = 0; roomy && i < 9; i++) {
        roomy = is_free(island, (struct point){at.x + i % 3 - 1, at.y + i / 3 - 1});
    }
    return roomy;
}

/* Grows a patch by a random walk from a random free cell. */
static void scatter(struct island *island, const struct patches *patch)
{
    struct point at = {0, 0};
    for (int32_t tries = 0; tries < MAX_TRIES && !is_roomy(island, at); tries++) {
        at.x = random_below(&island->random, island->map.width);
        at.y = random_below(&island->random, island->map.height);
    }
    int32_t left = random_between(&island->random, patch->least_cells, patch->most_cells);
    struct point next = at;
    for (int32_t tries = 0; tries < MAX_TRIES && left > 0; tries++) {
        if (is_free(island, next)) {
            at = next;
            map_set(&island->map, at, patch->letter);
            left--;
        }
        next = point_step(at, random_below(&island->random, DIRECTION_COUNT));
    }
}

static void shape(struct island *island, int32_t scale)
{
    struct map *map = &island->map;
    *map = map_new(STANDARD_WIDTH * scale, STANDARD_HEIGHT * scale, MAP_WATER);
    for (struct point at = {1, 1}; at.y < map->height - 1; at.y++) {
        for (at.x = 1; at.x < map->width - 1; at.x++) {
            map_set(map, at, MAP_GROUND);
        }
    }
    island->spawn = (struct point){0, map->height / 2 + random_between(&island->random, -3, 2)};
    island->base =
        (struct point){map->width - 2, map->height / 2 + random_between(&island->random, -3, 2)};
    map_set(map, island->spawn, MAP_SPAWN);
    map_set(map, island->base, MAP_BASE);
    round_corners(island);
    for (int32_t bay = 0; bay < 2 * scale; bay++) {
        cut_bay(island, bay & 1);
    }
    for (int32_t i = 0; i < COUNT_OF(patches); i++) {
        for (int32_t made = 0; made < patches[i].count * scale * scale; made++) {
            scatter(island, &patches[i]);
        }
    }
}

/* Rejection sampling: islands are drawn until one has a route. */
struct map island_for_maze(uint64_t seed, enum world world)
{
    struct island island = {.random = random_stream(seed, STREAM_MAP)};
    for (;;) {
        shape(&island, world == WORLD_WIDE ? WIDE_MAZE_SCALE : 1);
        bool *joined = map_flood(&island.map, island.base, map_letter_is_walkable);
        bool has_route = joined[island.spawn.y * island.map.width + island.spawn.x];
        free(joined);
        if (has_route) {
            return island.map;
        }
        map_free(&island.map);
    }
}

struct map island_for_tiles(uint64_t seed, enum world world, const struct content *content)
{
    struct random random = random_stream(seed, STREAM_MAP);
    int32_t weights[MAX_PRIZES];
    for (int32_t tile = 0; tile < content->counts[SECTION_TILES]; tile++) {
        weights[tile] = content->tiles[tile].tier == 0;
    }
    int32_t chosen = random_weighted(&random, weights, content->counts[SECTION_TILES]);
    if (chosen == NONE) {
        return (struct map){0};
    }
    const struct tile *tile = &content->tiles[chosen];
    int32_t turn = 0;
    while (turn < DIRECTION_COUNT - 1 && tile_exits(tile, turn) != 1u << EAST) {
        turn++;
    }
    bool wide = world == WORLD_WIDE;
    struct map map =
        wide ? map_new(WIDE_PLOTS_SIDE * TILE_SIDE, WIDE_PLOTS_SIDE * TILE_SIDE, MAP_WATER)
             : map_new(STANDARD_WIDTH, STANDARD_HEIGHT, MAP_WATER);
    struct point plot = {wide ? WIDE_PLOTS_SIDE / 2 - 1 : 1,
                         map.height / TILE_SIDE / 2 - random_below(&random, 2)};
    for (struct point within = {0, 0}; within.y < TILE_SIDE; within.y++) {
        for (within.x = 0; within.x < TILE_SIDE; within.x++) {
            struct point at = {plot.x * TILE_SIDE + within.x, plot.y * TILE_SIDE + within.y};
            map_set(&map, at, tile_letter(tile, turn, within));
        }
    }
    map_set(&map, plots_edge_cell(plot, EAST), MAP_SPAWN);
    return map;
}
