#include "bot/expert/maze_work.h"

#include "base/integer.h"
#include "bot/expert/step_values.h"
#include "bot/purchases.h"
#include "core/state/occupancy.h"

enum {
    /* Cells that a search may visit: the first of a game, and each later one. */
    FIRST_WORK_CELLS = 6000000,
    WORK_CELLS = 1500000,

    /* It searches this often, and waits one wave more for a board with no enemy on it. */
    SEARCH_EVERY_WAVES = 2,

    /* What a wall is taken to cost, in gold's worth of road. */
    WALL_GOLD = 7,

    MAX_NEW_WALLS = 40,

    /* The first towers stand round the best of so many cells: the base, and some of the paths. */
    CENTRE_COUNT = 16,
    CENTRE_TENTHS = 20,
    FLIGHT_PCT = 100,
};

void maze_work_free(struct maze_work *work)
{
    maze_plan_free(&work->plan);
}

/* The kind of wall to build, or NONE if there can be no maze, or none that is its own. */
static int32_t wall_kind(const struct board *board, int32_t seat)
{
    bool is_open =
        board->ruleset.ground != GROUND_ROAD && board->route_count > 0 && !board->ruleset.is_coop;

    return is_open ? maze_plan_wall_kind(board, seat) : NONE;
}

static int32_t count_affordable(const struct board *board, int32_t seat)
{
    struct purse price = price_of_tier(board, seat, wall_kind(board, seat), 0);
    const struct purse *purse = board_purse(board, seat);
    int32_t count = MAX_NEW_WALLS;

    for (enum resource resource = GOLD; resource < RESOURCE_COUNT; resource++) {
        if (price.amounts[resource] > 0) {
            count = int_min(count, purse->amounts[resource] / price.amounts[resource]);
        }
    }
    return count;
}

static struct wall_changes search(struct maze_work *work, const struct board *board,
                                  struct point centre, int32_t work_cells)
{
    struct annealing_terms terms = {
        .max_new_walls = count_affordable(board, work->seat),
        .wall_gold = WALL_GOLD,
        .work_cells = work_cells,
        .may_sell = board->enemies.pool.active == 0,
    };

    maze_plan_update(&work->plan, board, ROUTE_NONE);
    step_values_rate(&work->plan, board, centre);
    return annealing_search(&work->plan, board, &terms, &work->random);
}

/* What the flyers' lines are worth, by the plan's step values: halfway between mean and worst. */
static int64_t flight_value(const struct maze_plan *plan, const struct enemy_paths *paths)
{
    int64_t mean = 0;
    int64_t worst = INT64_MAX;

    for (const struct enemy_path *path = paths->items; path < paths->items + paths->count; path++) {
        int64_t value = 0;
        if (path->layer != LAYER_AIR) {
            continue;
        }
        for (int32_t i = path->first; i < path->first + path->count; i++) {
            value += plan->step_values[grid_index(&plan->grid, paths->cells[i])];
        }
        mean += value * path->share_pct / 100;
        worst = value < worst ? value : worst;
    }
    return (mean + worst) / 2;
}

/* The mean strength of the seat's towers on the ground round a cell, as effects change it. */
static int32_t ground_strength_pct(const struct board *board, int32_t seat, struct point centre)
{
    struct bounds bounds = occupancy_bounds(board, centre, CENTRE_TENTHS);
    int64_t total_pct = 100;
    int32_t count = 1;

    for (int32_t kind = 0; kind < board->content->counts[SECTION_BUILDINGS]; kind++) {
        if (board->content->buildings[kind].tiers[0].weapon.attack == ATTACK_NONE ||
            !construction_is_open(board, seat, kind)) {
            continue;
        }
        for (struct point at = bounds.first; at.y <= bounds.last.y; at.y++) {
            for (at.x = bounds.first.x; at.x <= bounds.last.x; at.x++) {
                bool is_ground = board_cell(board, at)->terrain == TERRAIN_GROUND;
                total_pct += is_ground ? purchases_site_pct(board, seat, kind, at) : 0;
                count += is_ground;
            }
        }
    }
    return (int32_t)(total_pct / count);
}

bool maze_work_survey(struct maze_work *work, const struct board *board)
{
    struct enemy_paths paths = {0};
    struct site site = {grid_point(&board->grid, board->base), 0};

    if (board->towers.count > 0 || work->centres_tried == CENTRE_COUNT ||
        wall_kind(board, work->seat) == NONE) {
        return false;
    }
    enemy_paths_trace(&paths, board, NULL);
    if (work->centres_tried > 0) {
        site.at = paths.cells[work->centres_tried * paths.cell_count / CENTRE_COUNT];
    }
    site.score = search(work, board, site.at, 0).score;
    site.score += flight_value(&work->plan, &paths) * FLIGHT_PCT / 100;
    site.score = site.score * ground_strength_pct(board, work->seat, site.at) / 100;
    work->centre = site.score > work->centre.score ? site : work->centre;
    work->centres_tried++;
    enemy_paths_free(&paths);
    return true;
}

static bool is_search_due(const struct maze_work *work, const struct board *board)
{
    int32_t waves = board->state.waves.number + 1 - work->searched_wave;

    return work->searched_wave == 0 || waves < 0 ||
           waves >= SEARCH_EVERY_WAVES + (board->enemies.pool.active > 0);
}

/* The move for one change, unless that has been made or the cell has been put to another use. */
static bool change_wall(const struct maze_work *work, const struct board *board, int32_t change,
                        struct move *move)
{
    struct point at = grid_point(&work->plan.grid, work->changes.cells[change]);
    const struct building *standing = board_building_at(board, at);

    if (change < work->changes.sale_count) {
        *move = move_make(work->seat, COMMAND_SELL, NULL, at);
        return standing != NULL && board_kind_of(board, standing)->role == ROLE_WALL &&
               move_is_legal(board, move);
    }
    *move = move_build(board, work->seat, wall_kind(board, work->seat), at);
    return move_is_legal(board, move);
}

bool maze_work_move(struct maze_work *work, const struct board *board, struct move *move)
{
    bool is_due = is_search_due(work, board);

    if ((!is_due && work->changes.count == 0) || wall_kind(board, work->seat) == NONE) {
        return false;
    }
    if (is_due) {
        work->changes = search(work, board, work->centre.at,
                               board->towers.count == 0 ? FIRST_WORK_CELLS : WORK_CELLS);
        work->searched_wave = board->state.waves.number + 1;
    }
    bool is_left = false;
    for (int32_t i = 0; i < work->changes.count; i++) {
        if (change_wall(work, board, i, move)) {
            return true;
        }
        is_left = is_left || (i >= work->changes.sale_count &&
                              board_building_at(board, move->command.at) == NULL);
    }

    /* Enemies may be all that stands in the way of the rest. */
    work->changes.count = is_left && board->enemies.pool.active > 0 ? work->changes.count : 0;
    return false;
}
