#include "bot/drafts/tile_rating.h"

#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"
#include "bot/effect_worth.h"
#include "core/build/routes.h"
#include "core/drafts/tiles.h"

enum {
    /* A map is judged by its best sites for this many more towers of a common range. */
    SPARE_SITES = 10,
    MAX_SITES = 48,
    COMMON_RANGE_TENTHS = 30,

    /* In thousandths of a tile's worth. */
    NODE_BONUS = 40,
    TRAP_BONUS = 8,
    FORK_RELIC_BONUS = 90,
    SPAWN_PENALTY = 50, /* each spawn more must be lengthened too, before the shortest road grows */
    MISSED_TILE_PENALTY = 25,
    WORST_ACCEPTED = 850, /* of the worth of the map as it is */

    /* Maps are rated in thousandths of a step of road. */
    ROAD_ONE = 1000,
    FORK_BONUS_STEPS = 8,

    /* Steps of road that are worth one more cell in reach of every site. */
    STEPS_PER_SITE_CELL = 2,
    ORIGINAL_STEPS_PER_SITE_CELL = 5,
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

/* How many empty plots the roads could still grow into, up to `enough`: a flood fill. */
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

/* The mean length of road in range of the best sites. Busy roads of weak enemies count more. */
static int64_t rate_ground(const struct board *board)
{
    struct enemy_paths paths = {0};
    struct cell_scores scores = {0};
    struct site sites[MAX_SITES];
    struct point *places;
    int32_t count = 0;
    int64_t total = 0;

    enemy_paths_trace(&paths, board, NULL);
    cell_scores_clear(&scores, board->grid.width, board->grid.height);
    for (const struct enemy_path *path = paths.items; path < &paths.items[paths.count]; path++) {
        int32_t amount = ROAD_ONE * path->share_pct / path->hp_pct;
        for (int32_t i = 0; i < path->count; i++) {
            cell_scores_add(&scores, paths.cells[path->first + i],
                            path->layer == LAYER_AIR ? amount / 5 : amount);
        }
    }
    cell_scores_accumulate(&scores);

    MEMORY_NEW(places, board->grid.cell_count);
    for (int32_t cell = 0; cell < board->grid.cell_count; cell++) {
        if (board->cells[cell].terrain == TERRAIN_GROUND) {
            places[count++] = grid_point(&board->grid, cell);
        }
    }
    count = cell_scores_best_sites(&scores, places, count, 0, COMMON_RANGE_TENTHS, sites,
                                   int_min(board->towers.count + SPARE_SITES, MAX_SITES));
    for (int32_t i = 0; i < count; i++) {
        total += sites[i].score;
    }
    free(places);
    cell_scores_free(&scores);
    enemy_paths_free(&paths);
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
        return ROAD_ONE * (roads.longest + (after->route_count == 2 ? FORK_BONUS_STEPS : 0));
    case ROUTE_PLANNED:
        break;
    }
    int32_t steps = board_has_change(after, REVISION_BOT_TACTICS) ? STEPS_PER_SITE_CELL
                                                                  : ORIGINAL_STEPS_PER_SITE_CELL;
    return (rate_ground(after) + ROAD_ONE * roads.shortest / steps) * 100 /
           (after->routes[0].speed_pct + 100);
}

/* In thousandths, of gold that comes with every wave. */
static int32_t rate_income(const struct budget *budget, int32_t gold)
{
    return int_saturate((int64_t)gold * budget->waves_left * 1000 / RUN_GOLD);
}

static int32_t rate_square(const struct budget *budget, const struct building_kind *square)
{
    const struct tier *tier = &square->tiers[0];

    return square->role == ROLE_TRAP
               ? TRAP_BONUS
               : defence_boost_pct(&tier->boost) * (square->role == ROLE_WORKS ? 2 : 1) / 3 +
                     rate_income(budget, tier->income.amounts[GOLD]);
}

static int32_t rate_forks(const struct budget *budget, const struct board *before,
                          const struct board *after)
{
    const struct road_rules *rules = &before->content->rules.roads;
    int32_t added = routes_rewarded_forks(after, after->route_count) -
                    routes_rewarded_forks(before, before->route_count);

    if (!board_has_change(before, REVISION_BOT_TACTICS)) {
        return 0;
    }
    return int_clamp(rate_income(budget, rules->fork_gold * added), -200, 200) -
           SPAWN_PENALTY * (after->route_count - before->route_count) +
           (added > 0 && rules->fork_relic ? FORK_RELIC_BONUS : 0);
}

/* What the tile brings besides its road, in thousandths. */
static int32_t rate_extras(const struct board_analysis *analysis, const struct board *board,
                           int32_t tile)
{
    const struct tile *prize = &board->content->tiles[tile];
    int32_t wave_count = board->content->rules.waves.count;
    int32_t worth = prize->relic != NONE ? relic_worth(&analysis->budget, board, prize->relic) : 0;

    for (int32_t i = 0; analysis->style->economy != ECONOMY_NONE && i < TILE_SIDE * TILE_SIDE;
         i++) {
        if (terrain_is_node(
                terrain_from_letter(prize->rows[i / TILE_SIDE][i % TILE_SIDE], GROUND_ROAD))) {
            worth += NODE_BONUS * int_min(analysis->budget.waves_left, wave_count) / wave_count;
        }
    }
    for (int32_t i = 0; i < TILE_SIDE * TILE_SIDE; i++) {
        int32_t square = prize->squares[i / TILE_SIDE][i % TILE_SIDE];
        if (square != NONE) {
            worth =
                int_add(worth, rate_square(&analysis->budget, &board->content->buildings[square]));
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

static int64_t rate_map(const struct board_analysis *analysis, const struct board *board,
                        struct tile_merits merits)
{
    const struct adviser *adviser = analysis->adviser;

    return adviser != NULL ? adviser->rate_map(adviser->context, board, &merits)
                           : merits.roads * (1000 + merits.extras + merits.forks - merits.dead_end);
}

/* What the map as it is would be worth, less what a bot accepts to lose by a tile. */
static int64_t least_accepted(const struct board_analysis *analysis, const struct board *board)
{
    return rate_map(analysis, board,
                    (struct tile_merits){.roads = rate_roads(board, ROUTE_PLANNED)}) *
           WORST_ACCEPTED / 1000;
}

static bool was_just_sealed(const struct board *board)
{
    for (int32_t i = 0; i < board->event_count; i++) {
        if (board->events[i].kind == EVENT_SEALED) {
            return true;
        }
    }
    return false;
}

/* A placement that is illegal or loses is worth 0. */
static struct choice_rating rate_placement(struct board_analysis *analysis,
                                           const struct board *board, int32_t tile,
                                           const struct command *place)
{
    if (tile_check(board, tile, place->turn, place->at) != REFUSAL_NONE) {
        return (struct choice_rating){0};
    }
    struct move pick =
        move_make(analysis->seat, COMMAND_PICK, board->content->tiles[tile].label.id, place->at);
    struct board *after = analysis->trial_board = board_copy(analysis->trial_board, board);
    command_apply(after, &pick.command);
    command_apply(after, place);

    bool seals = was_just_sealed(after);
    if (seals && board->content->rules.difficulties[board->setup->difficulty].sealing_loses) {
        return (struct choice_rating){0};
    }
    struct choice_rating rating = {1, place->turn, place->at, measure_roads(after).shortest};
    if (analysis->style->picks_random_tiles) {
        int32_t site = grid_index(&board->grid, place->at) * DIRECTION_COUNT + place->turn;
        rating.worth +=
            seals ? 0 : move_random_worth(analysis->style->preference_seed, board, site);
        return rating;
    }
    struct tile_merits merits = {
        rate_roads(after, analysis->style->route), rate_extras(analysis, board, tile),
        rate_forks(&analysis->budget, board, after), rate_dead_end(analysis, after, seals)};
    rating.worth += rate_map(analysis, after, merits);
    return rating;
}

struct choice_rating tile_rate(struct board_analysis *analysis, const struct board *board,
                               int32_t tile)
{
    struct choice_rating best = {0};
    struct plots world;

    plots_read(&world, board);
    for (struct point at = {0, 0}; at.y < world.rows * TILE_SIDE; at.y += TILE_SIDE) {
        for (at.x = 0; at.x < world.columns * TILE_SIDE; at.x += TILE_SIDE) {
            bool is_at_an_end =
                plots_ends_facing(&world, (struct point){at.x / TILE_SIDE, at.y / TILE_SIDE}) != 0;
            for (int32_t turn = 0; is_at_an_end && turn < DIRECTION_COUNT; turn++) {
                struct command place = {COMMAND_PLACE, analysis->seat, .at = at, .turn = turn};
                struct choice_rating rating = rate_placement(analysis, board, tile, &place);
                best = rating.worth > best.worth ? rating : best;
            }
        }
    }

    /* A bad fork cannot be undone, and another draft will come, so the planner may skip. */
    bool may_decline = analysis->style->route == ROUTE_PLANNED && board->route_count > 0 &&
                       !analysis->style->picks_random_tiles;
    return may_decline && best.worth < least_accepted(analysis, board) ? (struct choice_rating){0}
                                                                       : best;
}
