#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"
#include "bot/drafts/placement.h"
#include "bot/drafts/relic_worth.h"
#include "core/drafts/tiles.h"

enum {
    /* Ground is judged by the best sites for this many more towers of a common range. */
    SPARE_SITES = 10,
    MAX_SITES = 48,
    COMMON_RANGE_TENTHS = 30,

    /* In thousandths of a fitting's worth. */
    NODE_BONUS = 40,
    MISSED_TILE_PENALTY = 25,
    WORST_ACCEPTED = 850, /* of the worth of the map as it is */

    /* In steps of road. */
    ROAD_ONE = 1000,
    FORK_APPEAL_STEPS = 8,

    /* Steps of road that are worth one more cell in reach of every site. */
    STEPS_PER_SITE_CELL = 5,
};

struct roads {
    int32_t shortest;
    int32_t longest;
};

static struct roads measure_roads(const struct board *board)
{
    struct roads roads = {INT32_MAX, 0};

    for (int32_t i = 0; i < board->route_count; i++) {
        roads.shortest = int_min(roads.shortest, board->routes[i].length_steps);
        roads.longest = int_max(roads.longest, board->routes[i].length_steps);
    }
    return roads;
}

/* How many empty plots the roads could still grow into, up to `enough`. */
static int32_t count_room(const struct board *board, int32_t enough)
{
    struct plots world;
    struct point *plots;
    int32_t count = 0;

    plots_read(&world, board);
    MEMORY_NEW(plots, board->route_count + enough + DIRECTION_COUNT);
    for (; count < board->route_count; count++) {
        struct point spawn = board->routes[count].spawn;
        plots[count] = (struct point){spawn.x / TILE_SIDE, spawn.y / TILE_SIDE};
    }
    for (int32_t next = 0; next < count && count < board->route_count + enough; next++) {
        for (int32_t way = 0; way < DIRECTION_COUNT; way++) {
            struct point plot = point_step(plots[next], way);
            bool is_known = false;
            for (int32_t i = 0; i < count; i++) {
                is_known = is_known || point_equal(plots[i], plot);
            }
            if (!is_known && point_inside(plot, world.columns, world.rows) &&
                !world.plots[plot.y * world.columns + plot.x].taken) {
                plots[count++] = plot;
            }
        }
    }
    free(plots);
    return int_min(count - board->route_count, enough);
}

/* The road in reach of the best sites, each cell by the share and frailty of those who walk it. */
static int64_t rate_ground(const struct board *board)
{
    struct lanes lanes = {0};
    struct cell_scores heat = {0};
    struct site sites[MAX_SITES];
    struct point *places;
    int32_t count = 0;
    int64_t total = 0;

    lanes_trace(&lanes, board, NULL);
    heat_clear(&heat, board->grid.width, board->grid.height);
    for (const struct lane *lane = lanes.items; lane < &lanes.items[lanes.count]; lane++) {
        int32_t amount = ROAD_ONE * lane->share_pct / lane->hp_pct;
        for (int32_t i = 0; i < lane->count; i++) {
            heat_add(&heat, lanes.cells[lane->first + i],
                     lane->layer == LAYER_AIR ? amount / 5 : amount);
        }
    }
    heat_seal(&heat);

    MEMORY_NEW(places, board->grid.cell_count);
    for (int32_t cell = 0; cell < board->grid.cell_count; cell++) {
        if (board->cells[cell].terrain == TERRAIN_GROUND) {
            places[count++] = grid_point(&board->grid, cell);
        }
    }
    count = heat_best_sites(&heat, places, count, 0, COMMON_RANGE_TENTHS, sites,
                            int_min(board->towers.count + SPARE_SITES, MAX_SITES));
    for (int32_t i = 0; i < count; i++) {
        total += sites[i].heat;
    }
    free(places);
    heat_free(&heat);
    lanes_free(&lanes);
    return total / int_max(count, SPARE_SITES);
}

static int64_t rate_roads(const struct board *after, enum route_habit habit)
{
    struct roads roads = measure_roads(after);

    switch (habit) {
    case ROUTE_NONE:
    case ROUTE_PLAIN:
        return ROAD_ONE * roads.shortest / (after->route_count + 3);
    case ROUTE_LONGEST:
        return ROAD_ONE * (roads.longest + roads.shortest) / after->route_count;
    case ROUTE_UNEVEN:
        return ROAD_ONE * (roads.longest + (after->route_count == 2 ? FORK_APPEAL_STEPS : 0));
    case ROUTE_PLANNED:
        break;
    }
    return (rate_ground(after) + ROAD_ONE * roads.shortest / STEPS_PER_SITE_CELL) * 100 /
           (after->routes[0].speed_pct + 100);
}

/* What the tile brings besides its road, in thousandths. */
static int32_t rate_extras(const struct board_analysis *analysis, const struct board *board,
                           int32_t tile)
{
    const struct tile *prize = &board->content->tiles[tile];
    int32_t wave_count = board->content->rules.waves.count;
    int32_t worth = prize->relic != NONE ? relic_worth(board, &analysis->budget, prize->relic) : 0;

    for (int32_t i = 0; analysis->style->economy != ECONOMY_NONE && i < TILE_SIDE * TILE_SIDE;
         i++) {
        if (terrain_is_node(
                terrain_from_letter(prize->rows[i / TILE_SIDE][i % TILE_SIDE], GROUND_ROAD))) {
            worth += NODE_BONUS * int_min(analysis->budget.waves_left, wave_count) / wave_count;
        }
    }
    return analysis->style->casual ? 0 : int_clamp(worth, -500, 1000);
}

/* In thousandths: what is lost if the map can no longer take all the tiles to come. */
static int32_t rate_dead_end(const struct board_analysis *analysis, const struct board *after,
                             bool seals)
{
    int32_t tile_every = int_max(after->ruleset.piece_every, 1);
    int32_t wanted = analysis->budget.waves_left / tile_every;
    int32_t room = seals ? 0 : analysis->style->casual ? wanted : count_room(after, wanted);

    return int_min((wanted - room) * MISSED_TILE_PENALTY + (seals ? 100 : 0), 450);
}

struct fitting fitting_of_tile(const struct board_analysis *analysis, const struct board *board,
                               int32_t tile)
{
    bool sealing_loses = board->content->rules.difficulties[board->setup->difficulty].sealing_loses;
    int32_t extras = rate_extras(analysis, board, tile);
    struct board *after = NULL;
    struct fitting best = {0};
    struct plots world;

    plots_read(&world, board);
    for (struct point at = {0, 0}; at.y < world.rows * TILE_SIDE; at.y += TILE_SIDE) {
        for (at.x = 0; at.x < world.columns * TILE_SIDE; at.x += TILE_SIDE) {
            bool is_at_an_end =
                plots_ends_facing(&world, (struct point){at.x / TILE_SIDE, at.y / TILE_SIDE}) != 0;
            for (int32_t turn = 0; is_at_an_end && turn < DIRECTION_COUNT; turn++) {
                if (tile_check(board, tile, turn, at) != REFUSAL_NONE) {
                    continue;
                }
                bool seals = tile_would_seal(board, tile, turn, at);
                if (seals && sealing_loses) {
                    continue;
                }
                struct command pick =
                    command_make(COMMAND_PICK, board->content->tiles[tile].label.id, at);
                struct command place = {.kind = COMMAND_PLACE, .at = at, .turn = turn};
                after = board_copy(after, board);
                command_apply(after, &pick);
                command_apply(after, &place);

                int64_t worth = rate_roads(after, analysis->style->route) *
                                    (1000 + extras - rate_dead_end(analysis, after, seals)) +
                                1;
                if (worth > best.worth) {
                    best = (struct fitting){worth, turn, at, measure_roads(after).shortest};
                }
            }
        }
    }
    if (after != NULL) {
        board_free(after);
    }

    /* A bad fork is for ever, and another offer will come. */
    bool is_choosy = analysis->style->route == ROUTE_PLANNED && board->route_count > 0;
    return is_choosy && best.worth < rate_roads(board, ROUTE_PLANNED) * WORST_ACCEPTED
               ? (struct fitting){0}
               : best;
}
