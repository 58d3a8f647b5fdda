#include "bot/drafting.h"

#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"
#include "core/drafts/blocks.h"
#include "core/drafts/tiles.h"

struct choice_rating {
    int64_t worth; /* 0 if it is better declined; comparable within one draft */
    int32_t turn;
    struct point at;
    int32_t route_steps; /* the shortest route afterwards; of a tile alone */
};

enum {
    FORBIDDEN = INT32_MIN,

    /* Blocks. Cells are rated in tenths of a gold. */
    TENTHS = 10,

    /* A planned wall this far down the plan is worth half of the first. */
    HALF_RANK = 24,

    /* What a tower will gain from a platform, for each tenth of a cell of range. */
    PLATFORM_GOLD = 2,
    NEAR_PATH_CELLS = 2,

    /* Tiles. A map is judged by its best sites for this many more towers of a common range. */
    SPARE_SITES = 10,
    MAX_SITES = 48,
    COMMON_RANGE_TENTHS = 30,

    /* In thousandths of a tile's worth. */
    NODE_BONUS = 40,
    MISSED_TILE_PENALTY = 25,
    WORST_ACCEPTED = 850, /* of the worth of the map as it is */

    /* Maps are rated in thousandths of a step of road. */
    ROAD_ONE = 1000,
    FORK_BONUS_STEPS = 8,

    /* Steps of road that are worth one more cell in reach of every site. */
    STEPS_PER_SITE_CELL = 5,
};

static bool is_near_path(const struct board_analysis *analysis, const struct board *board,
                         struct point at)
{
    for (int32_t way = 0; way < DIRECTION_COUNT; way++) {
        struct point near = at;
        for (int32_t i = 0; i < NEAR_PATH_CELLS; i++) {
            near = point_step(near, way);
            if (board_contains(board, near) &&
                analysis->plan.reserved[grid_index(&board->grid, near)]) {
                return true;
            }
        }
    }
    return false;
}

static int32_t rate_solid(const struct board_analysis *analysis, const struct board *board,
                          const struct building_kind *kind, int32_t cell)
{
    const struct budget *budget = &analysis->budget;
    const struct tier *tier = &kind->tiers[0];
    struct point at = grid_point(&board->grid, cell);
    int32_t rank = analysis->plan.rank[cell];
    int64_t tenths = rank > 0 ? budget->wall_gold * TENTHS * HALF_RANK / (HALF_RANK + rank) : 0;

    tenths += (int64_t)budget_gold_of(budget, &tier->income) * budget->waves_left * TENTHS / 2;
    if (analysis->style->casual) {
        return int_saturate(tenths);
    }
    if (tier->boost.radius_tenths > 0) {
        int64_t gain = defence_boost_gain(&analysis->defence, board, &tier->boost, at);
        tenths += (int64_t)budget_gold_of_gain(budget, &analysis->defence, gain) * TENTHS;
    }
    if (kind->role == ROLE_PLATFORM && is_near_path(analysis, board, at)) {
        tenths += PLATFORM_GOLD * TENTHS * tier->boost.range_tenths / 2;
    }
    return int_saturate(tenths);
}

/* A trap belongs on the route of the finished maze, where the most fire falls. */
static void rate_traps(const struct board_analysis *analysis, const struct board *board,
                       const struct weapon *weapon, int32_t ratings[])
{
    const struct defence *defence = &analysis->defence;
    int32_t slow_pct = 0;

    for (int32_t i = 0; i < weapon->inflict_count; i++) {
        const struct infliction *infliction = &weapon->inflicts[i];
        if (board->content->statuses[infliction->status].effect == STATUS_SLOW) {
            slow_pct += int_min(infliction->power, 100);
        }
    }

    /* Its own damage, as a share of what the towers must deal to one enemy. */
    int64_t harm_gold = (int64_t)analysis->budget.tower_gold * weapon->damage /
                        (4 * (int64_t)defence->threats[THREAT_PLAIN].hp + 1);

    for (int32_t i = 0; i < defence->paths.cell_count; i++) {
        int32_t cell = grid_index(&board->grid, defence->paths.cells[i]);
        const struct path_cell *path_cell = &defence->path_cells[i];
        if (ratings[cell] != FORBIDDEN && analysis->plan.reserved[cell]) {
            int64_t gain = path_cell->worth *
                           int_max(slow_pct - path_cell->support_pct[SUPPORT_SLOW], 0) / 100;
            int64_t gold = budget_gold_of_gain(&analysis->budget, defence, gain) + harm_gold / 2;
            ratings[cell] = int_add(ratings[cell], int_saturate(gold * TENTHS));
        }
    }
}

/* The worth of each cell as a part of this Block. The caller frees them. */
static int32_t *rate_cells(const struct board_analysis *analysis, const struct board *board,
                           const struct building_kind *kind)
{
    const struct maze_plan *plan = &analysis->plan;
    bool is_trap = kind->role == ROLE_TRAP;
    int32_t *ratings;

    MEMORY_NEW(ratings, board->grid.cell_count);
    for (int32_t cell = 0; cell < board->grid.cell_count; cell++) {
        if (board->cells[cell].terrain != TERRAIN_GROUND || board->cells[cell].building != NONE ||
            (is_trap ? plan->rank[cell] > 0 : plan->reserved[cell])) {
            ratings[cell] = FORBIDDEN;
        } else if (!is_trap) {
            ratings[cell] = rate_solid(analysis, board, kind, cell);
        }
    }
    if (is_trap) {
        rate_traps(analysis, board, &kind->tiers[0].weapon, ratings);
    }
    return ratings;
}

static int64_t rate_shape(const struct board *board, const int32_t ratings[],
                          const struct point shape[], int32_t count, struct point at,
                          bool boosts_overlap)
{
    int64_t total = 0;
    int64_t best = 0;

    for (int32_t i = 0; i < count; i++) {
        struct point cell = point_add(at, shape[i]);
        int32_t rating =
            board_contains(board, cell) ? ratings[grid_index(&board->grid, cell)] : FORBIDDEN;
        if (rating == FORBIDDEN) {
            return 0;
        }
        total += rating;
        best = rating > best ? rating : best;
    }
    return boosts_overlap ? (total + best) / 2 : total;
}

static struct choice_rating rate_block(const struct board_analysis *analysis,
                                       const struct board *board, int32_t block)
{
    const struct block *prize = &board->content->blocks[block];
    struct choice_rating best = {0};

    /* New land is as likely to open a short cut as to make room. */
    if (prize->building == NONE) {
        return best;
    }
    const struct building_kind *kind = &board->content->buildings[prize->building];
    int32_t *ratings = rate_cells(analysis, board, kind);

    for (int32_t turn = 0; turn < DIRECTION_COUNT; turn++) {
        struct point shape[MAX_BLOCK_CELLS];
        block_cells(prize, turn, (struct point){0, 0}, shape);
        for (struct point at = {0, 0}; at.y < board->grid.height; at.y++) {
            for (at.x = 0; at.x < board->grid.width; at.x++) {
                int64_t worth = rate_shape(board, ratings, shape, prize->cell_count, at,
                                           kind->tiers[0].boost.radius_tenths > 0);
                if (worth > best.worth && block_check(board, block, turn, at) == REFUSAL_NONE) {
                    best = (struct choice_rating){worth, turn, at, 0};
                }
            }
        }
    }
    free(ratings);
    if (best.worth <= (int64_t)board->content->rules.economy.skip_gold * TENTHS) {
        best.worth = 0;
    }
    return best;
}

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
    return (rate_ground(after) + ROAD_ONE * roads.shortest / STEPS_PER_SITE_CELL) * 100 /
           (after->routes[0].speed_pct + 100);
}

/* What the tile brings besides its road, in thousandths. */
static int32_t rate_extras(const struct board_analysis *analysis, const struct board *board,
                           int32_t tile)
{
    const struct tile *prize = &board->content->tiles[tile];
    int32_t wave_count = board->content->rules.waves.count;
    int32_t worth =
        prize->relic != NONE ? budget_relic_worth(&analysis->budget, board, prize->relic) : 0;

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

static struct choice_rating rate_tile(const struct board_analysis *analysis,
                                      const struct board *board, int32_t tile)
{
    bool sealing_loses = board->content->rules.difficulties[board->setup->difficulty].sealing_loses;
    int32_t extras = rate_extras(analysis, board, tile);
    struct board *after = NULL;
    struct choice_rating best = {0};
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
                struct move pick = move_make(analysis->seat, COMMAND_PICK,
                                             board->content->tiles[tile].label.id, at);
                struct command place = {COMMAND_PLACE, analysis->seat, .at = at, .turn = turn};
                after = board_copy(after, board);
                command_apply(after, &pick.command);
                command_apply(after, &place);

                int64_t worth = rate_roads(after, analysis->style->route) *
                                    (1000 + extras - rate_dead_end(analysis, after, seals)) +
                                1;
                if (worth > best.worth) {
                    best = (struct choice_rating){worth, turn, at, measure_roads(after).shortest};
                }
            }
        }
    }
    board_free(after);

    /* A bad fork cannot be undone, and another draft will come, so the planner may skip. */
    bool may_decline = analysis->style->route == ROUTE_PLANNED && board->route_count > 0;
    return may_decline && best.worth < rate_roads(board, ROUTE_PLANNED) * WORST_ACCEPTED
               ? (struct choice_rating){0}
               : best;
}

static struct choice_rating rate_choice(const struct board_analysis *analysis,
                                        const struct board *board, int32_t choice)
{
    switch (board->state.drafts.offer.section) {
    case SECTION_BLOCKS:
        return rate_block(analysis, board, choice);
    case SECTION_BUILDINGS:
        return (struct choice_rating){.worth = 1};
    case SECTION_TILES:
        return analysis->style->route != ROUTE_NONE ? rate_tile(analysis, board, choice)
                                                    : (struct choice_rating){0};
    default:
        return (struct choice_rating){.worth =
                                          budget_relic_worth(&analysis->budget, board, choice)};
    }
}

static struct move explain(struct move move, const struct choice_rating *rating)
{
    return rating->route_steps > 0 ? move_because(move, MOTIVE_ROAD, rating->route_steps) : move;
}

struct move drafting_move(struct board_analysis *analysis, const struct board *board)
{
    const struct drafts *drafts = &board->state.drafts;
    struct move move = move_make(analysis->seat, COMMAND_SKIP, NULL, (struct point){0, 0});
    int64_t best_worth = 0;

    analysis_update(analysis, board, ANALYSIS_DEFENCE);
    if (drafts->picked != NONE) {
        struct choice_rating rating = rate_choice(analysis, board, drafts->picked);
        if (rating.worth > 0) {
            move = move_make(analysis->seat, COMMAND_PLACE, NULL, rating.at);
            move.command.turn = rating.turn;
            return explain(move, &rating);
        }
    }

    /* A casual bot compares Blocks, but takes the first tile or relic that does no harm. */
    bool takes_first = analysis->style->casual && drafts->offer.section != SECTION_BLOCKS;
    for (int32_t i = 0; i < drafts->offer.count && !(takes_first && best_worth > 0); i++) {
        int32_t choice = drafts->offer.choices[i];
        struct choice_rating rating = rate_choice(analysis, board, choice);
        struct move pick =
            move_make(analysis->seat, COMMAND_PICK,
                      content_label(board->content, drafts->offer.section, choice)->id, rating.at);
        if (rating.worth > best_worth && move_is_legal(board, &pick)) {
            best_worth = rating.worth;
            move = explain(pick, &rating);
        }
    }
    return move;
}
