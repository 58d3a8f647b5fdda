#include "core/mapgen/island.h"

#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/random.h"
#include "base/text.h"
#include "core/drafts/tiles.h"
#include "core/ruleset.h"

enum {
    /* The standard world is what an 80 x 24 screen shows. */
    STANDARD_WIDTH = 30,
    STANDARD_HEIGHT = 20,
    WIDE_MAZE_SIDE_PCT = 200,
    WIDE_PLOTS_SIDE = 12,

    /* Nothing is scattered this near a spawn or the base. */
    CLEARING_STEPS = 3,
    MAX_TRIES = 200,
    WARP_STEP_PCT = 50,
    MAX_ENDS = SKETCH_LAST_SPAWN - SKETCH_FIRST_SPAWN + 2,
};

struct island_maker {
    int32_t side_pct; /* of the standard world's width and height */
    struct map map;
    struct random random;
    struct point ends[MAX_ENDS]; /* the base, and then the spawns */
    int32_t end_count;
};

static const struct patch_kind {
    char letter;
    int32_t least_cells;
    int32_t most_cells;
} patch_kinds[PATCH_COUNT] = {
    [PATCH_WATER] = {MAP_WATER, 3, 6},   [PATCH_TREES] = {MAP_TREES, 2, 4},
    [PATCH_QUARRY] = {MAP_QUARRY, 2, 3}, [PATCH_CRYSTAL] = {MAP_CRYSTAL, 1, 2},
    [PATCH_ROCK] = {MAP_ROCK, 1, 4},
};

static bool is_free(const struct island_maker *maker, struct point at)
{
    bool is_clear = point_inside(at, maker->map.width, maker->map.height) &&
                    map_at(&maker->map, at) == MAP_GROUND;
    for (int32_t i = 0; is_clear && i < maker->end_count; i++) {
        is_clear = point_chebyshev_steps(at, maker->ends[i]) > CLEARING_STEPS;
    }
    return is_clear;
}

static void add_end(struct island_maker *maker, struct point at)
{
    map_set(&maker->map, at, maker->end_count == 0 ? MAP_BASE : MAP_SPAWN);
    maker->ends[maker->end_count++] = at;
}

static void flood_cell(struct island_maker *maker, struct point at)
{
    if (is_free(maker, at)) {
        map_set(&maker->map, at, MAP_WATER);
    }
}

/* Floods a triangle in each corner. */
static void round_corners(struct island_maker *maker)
{
    int32_t right = maker->map.width - 1;
    int32_t bottom = maker->map.height - 1;
    for (int32_t corner = 0; corner < 4; corner++) {
        int32_t size = random_between(&maker->random, 3, 5);
        for (int32_t y = 1; y < size; y++) {
            for (int32_t x = 1; x + y <= size; x++) {
                flood_cell(maker,
                           (struct point){corner & 1 ? right - x : x, corner & 2 ? bottom - y : y});
            }
        }
    }
}

/* A shallow bay in the north or the south shore. */
static void cut_bay(struct island_maker *maker, bool south)
{
    int32_t left = random_between(&maker->random, 5, maker->map.width - 12);
    int32_t width = random_between(&maker->random, 3, 7);
    for (int32_t depth = 0; depth < 2; depth++) {
        for (int32_t x = left + 2 * depth; x < left + width - depth; x++) {
            flood_cell(maker, (struct point){x, south ? maker->map.height - 2 - depth : 1 + depth});
        }
    }
}

/* Whether a patch may start here: with free ground all round, so that patches stay apart. */
static bool is_roomy(const struct island_maker *maker, struct point at)
{
    bool roomy = true;
    for (int32_t i = 0; roomy && i < 9; i++) {
        roomy = is_free(maker, (struct point){at.x + i % 3 - 1, at.y + i / 3 - 1});
    }
    return roomy;
}

/* Grows a patch by a random walk from a random free cell. */
static void scatter(struct island_maker *maker, const struct patch_kind *patch)
{
    struct point at = {0, 0};
    for (int32_t tries = 0; tries < MAX_TRIES && !is_roomy(maker, at); tries++) {
        at.x = random_below(&maker->random, maker->map.width);
        at.y = random_below(&maker->random, maker->map.height);
    }
    int32_t left = random_between(&maker->random, patch->least_cells, patch->most_cells);
    struct point next = at;
    for (int32_t tries = 0; tries < MAX_TRIES && left > 0; tries++) {
        if (is_free(maker, next)) {
            at = next;
            map_set(&maker->map, at, patch->letter);
            left--;
        }
        next = point_step(at, random_below(&maker->random, DIRECTION_COUNT));
    }
}

static void scatter_all(struct island_maker *maker, const int32_t counts[PATCH_COUNT])
{
    int32_t area_pct = int_percent(maker->side_pct, maker->side_pct);
    for (int32_t patch = 0; patch < PATCH_COUNT; patch++) {
        for (int32_t made = 0; made < int_percent(counts[patch], area_pct); made++) {
            scatter(maker, &patch_kinds[patch]);
        }
    }
}

/* The island of no family: a rounded oblong, crossed from west to east. */
static void shape_plain(struct island_maker *maker)
{
    static const int32_t counts[PATCH_COUNT] = {1, 2, 2, 2, 5};
    struct map *map = &maker->map;
    for (struct point at = {1, 1}; at.y < map->height - 1; at.y++) {
        for (at.x = 1; at.x < map->width - 1; at.x++) {
            map_set(map, at, MAP_GROUND);
        }
    }
    struct point spawn = {0, map->height / 2 + random_between(&maker->random, -3, 2)};
    struct point base = {map->width - 2, map->height / 2 + random_between(&maker->random, -3, 2)};
    add_end(maker, base);
    add_end(maker, spawn);
    round_corners(maker);
    for (int32_t bay = 0; bay < int_percent(2, maker->side_pct); bay++) {
        cut_bay(maker, bay & 1);
    }
    scatter_all(maker, counts);
}

/* Settles the doubtful cells of a sketch, and mirrors it at random. */
static void vary_sketch(struct random *random, const struct island *family,
                        char sketch[SKETCH_ROWS][SKETCH_COLUMNS])
{
    bool flips_x = random_chance(random, 50);
    bool flips_y = random_chance(random, 50);
    for (int32_t y = 0; y < SKETCH_ROWS; y++) {
        for (int32_t x = 0; x < SKETCH_COLUMNS; x++) {
            char letter =
                family
                    ->rows[flips_y ? SKETCH_ROWS - 1 - y : y][flips_x ? SKETCH_COLUMNS - 1 - x : x];
            if (letter == SKETCH_MAYBE_WATER || letter == SKETCH_MAYBE_ROCK) {
                char solid = letter == SKETCH_MAYBE_WATER ? MAP_WATER : MAP_ROCK;
                letter = random_chance(random, 50) ? solid : (char)MAP_GROUND;
            }
            sketch[y][x] = letter;
        }
    }
}

/* A random walk that keeps between -1 and 1. */
static void fill_offsets(struct random *random, int32_t offsets[], int32_t count)
{
    for (int32_t i = 0, offset = 0; i < count; i++) {
        if (random_chance(random, WARP_STEP_PCT)) {
            offset = int_clamp(offset + random_between(random, -1, 1), -1, 1);
        }
        offsets[i] = offset;
    }
}

/*
 * Enlarges a sketch to the map, inside a border of water. Domain warping roughens the coasts: each
 * row and each column of the map reads the sketch up to one cell to the side.
 */
static void enlarge(struct island_maker *maker, const struct island *family)
{
    struct map *map = &maker->map;
    char sketch[SKETCH_ROWS][SKETCH_COLUMNS];
    int32_t dx[MAX_BOARD_SIDE] = {0};
    int32_t dy[MAX_BOARD_SIDE] = {0};
    vary_sketch(&maker->random, family, sketch);
    fill_offsets(&maker->random, dx, map->height);
    fill_offsets(&maker->random, dy, map->width);
    for (struct point at = {1, 1}; at.y < map->height - 1; at.y++) {
        for (at.x = 1; at.x < map->width - 1; at.x++) {
            map_set(map, at,
                    sketch[(at.y + dy[at.x]) * SKETCH_ROWS / map->height]
                          [(at.x + dx[at.y]) * SKETCH_COLUMNS / map->width]);
        }
    }
}

/* Reservoir sampling: one cell with the mark becomes an end, and all the others ground. */
static bool choose_end(struct island_maker *maker, char mark)
{
    struct point chosen = {0, 0};
    int32_t seen = 0;
    for (struct point at; map_find(&maker->map, mark, &at);) {
        map_set(&maker->map, at, MAP_GROUND);
        if (random_below(&maker->random, ++seen) == 0) {
            chosen = at;
        }
    }
    if (seen > 0) {
        add_end(maker, chosen);
    }
    return seen > 0;
}

/* Fails if the enlarged sketch has lost all the cells for the base, or for one of the spawns. */
static bool shape_family(struct island_maker *maker, const struct island *family)
{
    enlarge(maker, family);
    bool has_ends = choose_end(maker, MAP_BASE);
    for (int32_t mark = SKETCH_FIRST_SPAWN; has_ends && mark <= SKETCH_LAST_SPAWN; mark++) {
        has_ends = choose_end(maker, (char)mark) ||
                   memchr(family->rows, mark, sizeof family->rows) == NULL;
    }
    if (has_ends) {
        scatter_all(maker, family->patches);
    }
    return has_ends;
}

/*
 * Rejection sampling: islands are drawn until every spawn has a route. `family` may be NULL, and
 * one that keeps failing gives way to the plain island.
 */
static struct map draw_island(uint64_t seed, int32_t side_pct, const struct island *family)
{
    struct island_maker maker = {.side_pct = side_pct, .random = random_stream(seed, STREAM_MAP)};
    for (int32_t tries = 0;; tries++) {
        maker.map = map_new(int_percent(STANDARD_WIDTH, side_pct),
                            int_percent(STANDARD_HEIGHT, side_pct), MAP_WATER);
        maker.end_count = 0;
        bool has_ends = true;
        if (family != NULL && tries < MAX_TRIES) {
            has_ends = shape_family(&maker, family);
        } else {
            shape_plain(&maker);
        }
        struct error unfit;
        int32_t row;
        if (has_ends && map_check_use(&maker.map, MAP_FOR_GAME, &row, &unfit)) {
            return maker.map;
        }
        map_free(&maker.map);
    }
}

static bool is_sketch_end(char letter)
{
    return letter == MAP_BASE || (letter >= SKETCH_FIRST_SPAWN && letter <= SKETCH_LAST_SPAWN);
}

static bool may_be_ground(char letter)
{
    return letter != MAP_WATER && letter != MAP_ROCK;
}

bool island_is_joined(const struct island *family)
{
    struct map map = map_new(SKETCH_COLUMNS, SKETCH_ROWS, MAP_WATER);
    for (int32_t cell = 0; cell < SKETCH_COLUMNS * SKETCH_ROWS; cell++) {
        map.letters[cell] = family->rows[cell / SKETCH_COLUMNS][cell % SKETCH_COLUMNS];
    }
    struct point base;
    struct point spawn;
    bool is_joined = map_find(&map, MAP_BASE, &base) && map_find(&map, SKETCH_FIRST_SPAWN, &spawn);
    bool *reached = is_joined ? map_flood(&map, base, may_be_ground) : NULL;
    for (int32_t cell = 0; is_joined && cell < SKETCH_COLUMNS * SKETCH_ROWS; cell++) {
        is_joined = reached[cell] || !is_sketch_end(map.letters[cell]);
    }
    free(reached);
    map_free(&map);
    return is_joined;
}

/* A horde's ready-made defence is laid out for the plain island. */
static void choose_family(struct setup *setup, const struct content *content)
{
    struct random random = random_stream(setup->seed, STREAM_ISLAND);
    int32_t weights[MAX_ISLANDS];
    for (int32_t i = 0; i < content->counts[SECTION_ISLANDS]; i++) {
        weights[i] = setup->horde == 0 ? content->islands[i].weight : 0;
    }
    int32_t chosen = random_weighted(&random, weights, content->counts[SECTION_ISLANDS]);
    if (chosen != NONE) {
        text_copy(setup->island, sizeof setup->island, content->islands[chosen].label.id);
    }
}

/* The plot of the starting tile, and the way that its road leaves. */
struct start_site {
    struct point plot;
    int32_t exit;
};

/* The road always leads towards the far side of the world. */
static struct start_site choose_site(struct random *random, const struct setup *setup,
                                     struct point size)
{
    bool wide = setup->world == WORLD_WIDE;
    struct start_site site = {{wide ? size.x / 2 - 1 : 1, size.y / 2 - random_below(random, 2)},
                              EAST};
    if (revision_has(setup->revision, REVISION_ISLANDS)) {
        site.plot.x += random_between(random, -1, 1);
        if (random_chance(random, 50)) {
            site = (struct start_site){{size.x - 1 - site.plot.x, site.plot.y}, WEST};
        }
    }
    return site;
}

struct point island_sea_plots(enum world world)
{
    return world == WORLD_WIDE
               ? (struct point){WIDE_PLOTS_SIDE, WIDE_PLOTS_SIDE}
               : (struct point){STANDARD_WIDTH / TILE_SIDE, STANDARD_HEIGHT / TILE_SIDE};
}

struct map island_from_tile(struct point plots, const struct tile *tile, int32_t turn,
                            struct point plot)
{
    struct map map = map_new(plots.x * TILE_SIDE, plots.y * TILE_SIDE, MAP_WATER);
    struct point corner = {plot.x * TILE_SIDE, plot.y * TILE_SIDE};
    for (struct point within = {0, 0}; within.y < TILE_SIDE; within.y++) {
        for (within.x = 0; within.x < TILE_SIDE; within.x++) {
            map_set(&map, point_add(corner, within), tile_letter(tile, turn, within));
        }
    }
    for (int32_t exit = 0; exit < DIRECTION_COUNT; exit++) {
        if (tile_exits(tile, turn) >> exit & 1) {
            map_set(&map, plots_edge_cell(plot, exit), MAP_SPAWN);
        }
    }
    return map;
}

static struct map draw_sea(const struct setup *setup, const struct content *content,
                           int32_t side_pct)
{
    struct random random = random_stream(setup->seed, STREAM_MAP);
    int32_t weights[MAX_PRIZES];
    for (int32_t tile = 0; tile < content->counts[SECTION_TILES]; tile++) {
        weights[tile] = content->tiles[tile].tier == 0;
    }
    int32_t chosen = random_weighted(&random, weights, content->counts[SECTION_TILES]);
    if (chosen == NONE) {
        return (struct map){0};
    }
    const struct tile *tile = &content->tiles[chosen];
    struct point plots = island_sea_plots(setup->world);
    plots.x = int_divide_nearest(plots.x * side_pct, 100);
    plots.y = int_divide_nearest(plots.y * side_pct, 100);
    struct start_site site = choose_site(&random, setup, plots);
    int32_t turn = 0;
    while (turn < DIRECTION_COUNT - 1 && tile_exits(tile, turn) != 1u << site.exit) {
        turn++;
    }
    return island_from_tile(plots, tile, turn, site.plot);
}

void island_generate(struct setup *setup, const struct content *content)
{
    struct ruleset ruleset = ruleset_resolve(setup, content);
    if (ruleset.ground == GROUND_ROAD) {
        setup->map = draw_sea(setup, content, ruleset.party.side_pct);
        return;
    }
    if (setup->island[0] == '\0') {
        choose_family(setup, content);
    }
    int32_t family = content_find(content, SECTION_ISLANDS, setup->island);
    int32_t side_pct =
        int_percent(setup->world == WORLD_WIDE ? WIDE_MAZE_SIDE_PCT : 100, ruleset.party.side_pct);
    setup->map =
        draw_island(setup->seed, side_pct, family != NONE ? &content->islands[family] : NULL);
}
