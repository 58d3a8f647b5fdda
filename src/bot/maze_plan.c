#include "bot/maze_plan.h"

#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"
#include "base/quotient.h"
#include "core/build/construction.h"

enum {
    RETRY_WAVES = 6,
    PARTY_RETRY_WAVES = 2, /* where the towers change faster */
    SLOPE_COUNT = 4,
    STRAIGHT_SLOPE_COUNT = 2,

    /* Added to a barrier's cost, or short ones would use up the room that long ones need. */
    OVERHEAD_WALLS = 3,

    /* What a step is worth where no tower reaches. */
    BASE_STEP_VALUE = 16,

    /* A tower that reaches farther hardly cares where the route goes. */
    MAX_RANGE_CELLS = 5,

    /* Roughly the cells searched for each barrier. A large board tries only some lines. */
    SEARCH_BUDGET_CELLS = 500000,
    SEARCHES_PER_ROUTE_CELL = 10,
    MAX_ROUTE_SAMPLES = 256,
};

static const struct point slopes[SLOPE_COUNT] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};

struct plan_settings {
    int32_t slope_count;
    int32_t horizon_walls;    /* the plan is kept this far ahead */
    int32_t fire_bonus_steps; /* a step under the most fire counts as this many more */
    int32_t min_wall_gain;    /* what each wall must add, in thousandths of the maze's value */
};

/* A plan that favours the towers is kept short, since new towers will change what is best. */
static const struct plan_settings settings_by_habit[] = {
    [ROUTE_PLANNED] = {SLOPE_COUNT, 8, 24, 5},
    [ROUTE_PLAIN] = {STRAIGHT_SLOPE_COUNT, 24, 0, 0},
    [ROUTE_NONE] = {0, 0, 0, 0},
    [ROUTE_LONGEST] = {SLOPE_COUNT, 24, 0, 0},
    [ROUTE_UNEVEN] = {SLOPE_COUNT, 24, 0, 0},
};

struct barrier_search {
    struct maze_plan *plan;
    const struct board *board;
    int32_t max_walls;
    int64_t worth; /* of the maze with no barrier added */
    struct barrier best;
    struct barrier waiting[FIELD_BATCH_VARIANTS]; /* to be rated */
    int32_t waiting_count;
};

void maze_plan_free(struct maze_plan *plan)
{
    grid_free(&plan->grid);
    field_free(&plan->field);
    field_batch_free(&plan->trials);
    free(plan->walls);
    free(plan->rank);
    free(plan->reserved);
    free(plan->step_values);
    free(plan->tried);
    *plan = (struct maze_plan){0};
}

static int32_t spawn_cell(const struct board *board, int32_t route)
{
    return grid_index(&board->grid, board->routes[route].spawn);
}

int32_t maze_plan_next_cell(const struct maze_plan *plan, int32_t cell)
{
    return grid_step(&plan->grid, cell, field_direction(&plan->field, &plan->grid, cell));
}

static int64_t maze_value(int64_t total, int64_t worst, int32_t route_count)
{
    return route_count > 0 ? (total / route_count + worst) / 2 : 0;
}

int64_t maze_plan_measure(struct maze_plan *plan, const struct board *board)
{
    int64_t total = 0;
    int64_t worst = INT64_MAX;

    field_compute(&plan->field, &plan->grid, board->base);
    for (int32_t route = 0; route < board->route_count; route++) {
        int32_t cell = spawn_cell(board, route);
        if (plan->field.steps[cell] == FIELD_UNREACHED) {
            return NONE;
        }
        int64_t worth = 0;
        for (; cell != board->base; cell = maze_plan_next_cell(plan, cell)) {
            worth += plan->step_values[cell];
        }
        total += worth;
        worst = worth < worst ? worth : worst;
    }
    return maze_value(total, worst, board->route_count);
}

static bool is_bare_ground(const struct board *board, int32_t cell)
{
    return board->cells[cell].terrain == TERRAIN_GROUND && board->cells[cell].building == NONE;
}

static void set_barrier(struct maze_plan *plan, const struct barrier *barrier, bool open)
{
    for (int32_t i = 0; i < barrier->count; i++) {
        plan->grid.open[barrier->cells[i]] = open;
    }
}

static int64_t gain_of(const struct barrier_search *search, const struct barrier *barrier)
{
    set_barrier(search->plan, barrier, false);
    int64_t worth = maze_plan_measure(search->plan, search->board);
    set_barrier(search->plan, barrier, true);
    return worth - search->worth;
}

/* As maze_plan_measure(), with one of the barriers of a batch in place. */
static int64_t measure_trial(const struct maze_plan *plan, const struct board *board, int32_t trial)
{
    int64_t total = 0;
    int64_t worst = INT64_MAX;

    for (int32_t route = 0; route < board->route_count; route++) {
        int64_t worth = field_batch_sum_route(&plan->trials, trial, spawn_cell(board, route),
                                              plan->step_values);
        if (worth < 0) {
            return NONE;
        }
        total += worth;
        worst = worth < worst ? worth : worst;
    }
    return maze_value(total, worst, board->route_count);
}

/* Rates the barriers that wait, and keeps the one that adds most for each wall. */
static void rate_waiting(struct barrier_search *search)
{
    struct maze_plan *plan = search->plan;

    if (plan->trials.cell_count == 0) {
        field_batch_init(&plan->trials, &plan->grid);
    }
    field_batch_begin(&plan->trials, &plan->grid, search->waiting_count);
    for (int32_t trial = 0; trial < search->waiting_count; trial++) {
        for (int32_t i = 0; i < search->waiting[trial].count; i++) {
            field_batch_close(&plan->trials, trial, search->waiting[trial].cells[i]);
        }
    }
    field_batch_compute(&plan->trials, search->board->base);
    for (int32_t trial = 0; trial < search->waiting_count; trial++) {
        struct barrier *barrier = &search->waiting[trial];
        barrier->gain = measure_trial(plan, search->board, trial) - search->worth;
        if (barrier->gain * (search->best.count + OVERHEAD_WALLS) >
            search->best.gain * (barrier->count + OVERHEAD_WALLS)) {
            search->best = *barrier;
        }
    }
    search->waiting_count = 0;
}

/* Tries the cells from `cell + back * offset` towards `cell - ahead * offset`. */
static void try_barrier(struct barrier_search *search, int32_t cell, int32_t offset, int32_t back,
                        int32_t ahead)
{
    struct barrier barrier = {.count = int_min(back + ahead + 1, MAX_BARRIER_WALLS)};

    if (barrier.count > search->max_walls) {
        return;
    }
    for (int32_t i = 0; i < barrier.count; i++) {
        barrier.cells[i] = cell + (back - i) * offset;
    }
    search->waiting[search->waiting_count++] = barrier;
    if (search->waiting_count == FIELD_BATCH_VARIANTS) {
        rate_waiting(search);
    }
}

/* How many cells beyond `cell` could take a wall, marking them as tried. */
static int32_t mark_run(const struct barrier_search *search, int32_t cell, int32_t offset,
                        int32_t slope)
{
    struct maze_plan *plan = search->plan;
    int32_t length = 0;

    for (cell += offset; length < MAX_BARRIER_WALLS - 1 && plan->grid.open[cell] &&
                         is_bare_ground(search->board, cell);
         cell += offset) {
        plan->tried[cell] |= (uint8_t)(1 << slope);
        length++;
    }
    return length;
}

/* Tries the line through `cell` with a narrow or a wide gap at either end, and with none. */
static void try_line(struct barrier_search *search, int32_t cell, int32_t slope)
{
    int32_t offset = slopes[slope].y * search->plan->grid.stride + slopes[slope].x;
    int32_t runs[2] = {mark_run(search, cell, offset, slope),
                       mark_run(search, cell, -offset, slope)};

    if (runs[0] + runs[1] == 0) {
        try_barrier(search, cell, offset, 0, 0);
        return;
    }
    for (int32_t end = 0; end < 2; end++, offset = -offset) {
        int32_t free_run = runs[1 - end];
        if (free_run > 0) {
            try_barrier(search, cell, offset, runs[end], free_run - 1);
        }
        if (free_run > 3) {
            try_barrier(search, cell, offset, runs[end], free_run / 2);
        }
    }
    try_barrier(search, cell, offset, runs[0], runs[1]);
}

/* Drops each wall that the barrier does as well without. */
static void trim(struct barrier_search *search)
{
    for (int32_t i = search->best.count - 1; i >= 0 && search->best.count > 1; i--) {
        struct barrier shorter = search->best;
        shorter.count--;
        memmove(&shorter.cells[i], &shorter.cells[i + 1],
                (size_t)(shorter.count - i) * sizeof shorter.cells[0]);
        shorter.gain = gain_of(search, &shorter);
        if (shorter.gain >= search->best.gain) {
            search->best = shorter;
        }
    }
}

/* Only a barrier across a route can lengthen it, so it tries evenly spaced cells of the routes. */
static int32_t sample_routes(const struct maze_plan *plan, const struct board *board,
                             int32_t samples[MAX_ROUTE_SAMPLES])
{
    int32_t wanted =
        int_clamp(SEARCH_BUDGET_CELLS / SEARCHES_PER_ROUTE_CELL / board->grid.cell_count, 2,
                  MAX_ROUTE_SAMPLES);
    int64_t total = 0;
    int64_t seen = 0;
    int32_t count = 0;

    for (int32_t route = 0; route < board->route_count; route++) {
        total += plan->field.steps[spawn_cell(board, route)];
    }
    for (int32_t route = 0; route < board->route_count; route++) {
        for (int32_t cell = spawn_cell(board, route); cell != board->base;
             cell = maze_plan_next_cell(plan, cell)) {
            seen++;
            if ((2 * count + 1) * total <= 2 * seen * wanted && count < wanted &&
                is_bare_ground(board, cell)) {
                samples[count++] = cell;
            }
        }
    }
    return count;
}

static void find_barrier(struct barrier_search *search, int32_t slope_count)
{
    struct maze_plan *plan = search->plan;
    int32_t samples[MAX_ROUTE_SAMPLES];
    int32_t sample_count = sample_routes(plan, search->board, samples);

    memset(plan->tried, 0, (size_t)plan->grid.cell_count);
    for (int32_t i = 0; i < sample_count; i++) {
        for (int32_t slope = 0; slope < slope_count; slope++) {
            if (!(plan->tried[samples[i]] >> slope & 1)) {
                try_line(search, samples[i], slope);
            }
        }
    }
    if (search->waiting_count > 0) {
        rate_waiting(search);
    }
    trim(search);
}

struct barrier maze_plan_best_barrier(struct maze_plan *plan, const struct board *board,
                                      int32_t max_walls)
{
    struct barrier_search search = {plan, board, max_walls,
                                    .worth = maze_plan_measure(plan, board)};

    find_barrier(&search, SLOPE_COUNT);
    return search.best;
}

/* The best barrier must gain two plain steps and an eighth of the best step, and pay its walls. A
 * party has more of those to spare. */
static bool is_worth_building(const struct barrier_search *search,
                              const struct plan_settings *settings)
{
    const struct barrier *best = &search->best;
    int32_t min_wall_gain =
        board_has_change(search->board, REVISION_BOT_TACTICS) ? settings->min_wall_gain : 0;

    return best->gain >= int_max(2 * BASE_STEP_VALUE, search->plan->top_step_value / 8) &&
           best->gain * 1000 * board_party_size(search->board) >=
               search->worth * best->count * min_wall_gain;
}

/* A step is worth more the more gold has been spent on the towers in range of it. */
static void rate_cells(struct maze_plan *plan, const struct board *board, int32_t fire_bonus_steps)
{
    int32_t *step_values = plan->step_values;
    int32_t most = 1;

    memset(step_values, 0, (size_t)board->grid.cell_count * sizeof *step_values);
    for (int32_t i = 0; fire_bonus_steps > 0 && i < board->towers.count; i++) {
        const struct building *tower = &board->buildings[board->towers.items[i].slot];
        int32_t reach =
            int_min(tower->tower.weapon.range_tenths / TENTHS_PER_CELL, MAX_RANGE_CELLS);
        for (int32_t dy = -reach; dy <= reach; dy++) {
            for (int32_t dx = -reach; dx <= reach; dx++) {
                struct point at = point_add(tower->at, (struct point){dx, dy});
                if (dx * dx + dy * dy <= reach * reach && board_contains(board, at)) {
                    int32_t *gold = &step_values[grid_index(&board->grid, at)];
                    *gold = int_add(*gold, tower->paid.amounts[GOLD]);
                    most = int_max(most, *gold);
                }
            }
        }
    }
    plan->top_step_value = BASE_STEP_VALUE;
    for (int32_t cell = 0; cell < board->grid.cell_count; cell++) {
        int64_t bonus = (int64_t)step_values[cell] * fire_bonus_steps * BASE_STEP_VALUE;
        step_values[cell] = BASE_STEP_VALUE + (bonus > 0 ? (int32_t)quotient(bonus, most) : 0);
        plan->top_step_value = int_max(plan->top_step_value, step_values[cell]);
    }
}

/* Adds the best barrier, if that is worth building. */
static bool extend(struct maze_plan *plan, const struct board *board,
                   const struct plan_settings *settings)
{
    rate_cells(plan, board, settings->fire_bonus_steps);

    struct barrier_search search = {plan, board, MAX_BARRIER_WALLS,
                                    .worth = maze_plan_measure(plan, board)};
    int32_t steps_before = plan->field.steps[spawn_cell(board, 0)];

    find_barrier(&search, settings->slope_count);
    if (!is_worth_building(&search, settings)) {
        search.best.count = 0;
    }
    set_barrier(plan, &search.best, false);
    maze_plan_measure(plan, board);

    int32_t gain_steps = plan->field.steps[spawn_cell(board, 0)] - steps_before;
    MEMORY_RESERVE(plan->walls, plan->wall_capacity, plan->wall_count + search.best.count);
    for (int32_t i = 0; i < search.best.count; i++) {
        int32_t cell = search.best.cells[i];
        plan->walls[plan->wall_count++] = (struct planned_wall){cell, gain_steps};
        plan->rank[cell] = ++plan->unbuilt_count;
    }
    return search.best.count > 0;
}

/* Lays the planned walls over the board's grid. False if that cuts a spawn off. */
static bool lay_out(struct maze_plan *plan, const struct board *board)
{
    grid_copy(&plan->grid, &board->grid);
    memset(plan->rank, 0, (size_t)board->grid.cell_count * sizeof *plan->rank);
    plan->unbuilt_count = 0;
    for (int32_t i = 0; i < plan->wall_count; i++) {
        int32_t cell = plan->walls[i].cell;
        if (is_bare_ground(board, cell) && plan->rank[cell] == 0) {
            plan->grid.open[cell] = false;
            plan->rank[cell] = ++plan->unbuilt_count;
        }
    }
    field_compute(&plan->field, &plan->grid, board->base);
    for (int32_t route = 0; route < board->route_count; route++) {
        if (plan->field.steps[spawn_cell(board, route)] == FIELD_UNREACHED) {
            return false;
        }
    }
    return true;
}

static int32_t count_land(const struct board *board)
{
    int32_t count = 0;

    for (int32_t cell = 0; cell < board->grid.cell_count; cell++) {
        count += board->cells[cell].terrain != TERRAIN_WATER;
    }
    return count;
}

static int32_t count_strays(const struct maze_plan *plan, const struct board *board)
{
    int32_t count = 0;

    POOL_FOR_EACH (slot, &board->building_pool) {
        const struct building *building = &board->buildings[slot];
        int32_t cell = grid_index(&board->grid, building->at);
        bool is_stray = board_kind_of(board, building)->role == ROLE_WALL ||
                        (plan->reserved[cell] && !board->grid.open[cell]);
        for (int32_t i = 0; is_stray && i < plan->wall_count; i++) {
            is_stray = plan->walls[i].cell != cell;
        }
        count += is_stray;
    }
    return count;
}

static bool is_overtaken(const struct maze_plan *plan, const struct board *board,
                         enum route_habit habit)
{
    return board->ruleset.is_coop &&
           (habit != plan->habit ||
            (plan->unbuilt_count > 0 && count_strays(plan, board) > plan->stray_count));
}

void maze_plan_update(struct maze_plan *plan, const struct board *board, enum route_habit habit)
{
    int32_t land_count = board->ruleset.ground != GROUND_ROAD ? count_land(board) : 0;
    bool builds = board->ruleset.ground != GROUND_ROAD && board->route_count > 0;
    const struct plan_settings *settings = &settings_by_habit[builds ? habit : ROUTE_NONE];

    if (plan->grid.width != board->grid.width || plan->grid.height != board->grid.height) {
        maze_plan_free(plan);
        grid_init(&plan->grid, board->grid.width, board->grid.height);
        field_init(&plan->field, &board->grid);
        MEMORY_NEW(plan->rank, board->grid.cell_count);
        MEMORY_NEW(plan->reserved, board->grid.cell_count);
        MEMORY_NEW(plan->step_values, board->grid.cell_count);
        MEMORY_NEW(plan->tried, board->grid.cell_count);
    }
    if (land_count != plan->land_count || is_overtaken(plan, board, habit) ||
        !lay_out(plan, board)) {
        plan->land_count = land_count;
        plan->wall_count = 0;
        plan->next_search_wave = 0;
        lay_out(plan, board);
    }
    while (plan->unbuilt_count < settings->horizon_walls &&
           board->state.waves.number >= plan->next_search_wave) {
        if (!extend(plan, board, settings)) {
            plan->next_search_wave = board->state.waves.number +
                                     (board->ruleset.is_coop ? PARTY_RETRY_WAVES : RETRY_WAVES);
        }
    }

    memset(plan->reserved, 0, (size_t)board->grid.cell_count);
    for (int32_t route = 0; route < board->route_count; route++) {
        for (int32_t cell = spawn_cell(board, route); plan->field.steps[cell] > 0;
             cell = maze_plan_next_cell(plan, cell)) {
            plan->reserved[cell] = true;
        }
    }
    plan->habit = habit;
    plan->stray_count = board->ruleset.is_coop ? count_strays(plan, board) : 0;
}

int32_t maze_plan_wall_kind(const struct board *board, int32_t seat)
{
    int32_t best = NONE;
    int64_t best_price = INT64_MAX;

    for (int32_t kind = 0; kind < board->content->counts[SECTION_BUILDINGS]; kind++) {
        const struct building_kind *building = &board->content->buildings[kind];
        if (building->role == ROLE_WALL && !building->block_only &&
            construction_is_open(board, seat, kind)) {
            const int32_t *cost = building->tiers[0].cost.amounts;
            int64_t price = (int64_t)cost[GOLD] + cost[WOOD] + cost[STONE] + cost[CRYSTAL];
            best = price < best_price ? kind : best;
            best_price = price < best_price ? price : best_price;
        }
    }
    return best;
}
