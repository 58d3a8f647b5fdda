#include "bot/blueprint.h"

#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"

enum {
    REST_WAVES = 6,
    MAX_BARRIER_WALLS = 24,
    SLOPE_COUNT = 4,
    STRAIGHT_SLOPE_COUNT = 2,

    /* Added to a barrier's walls when it is rated, so that crumbs do not spoil room for a loaf. */
    OVERHEAD_WALLS = 3,

    /* What a step is worth where no tower reaches. */
    STEP_APPEAL = 16,

    /* A tower that reaches farther hardly cares where the route goes. */
    MAX_GUN_CELLS = 5,

    /* Cells searched for one barrier, about: on a large board only some lines are tried. */
    SEARCH_BUDGET_CELLS = 500000,
    SEARCHES_PER_ROUTE_CELL = 10,
    MAX_ROUTE_SAMPLES = 256,
};

static const struct point slopes[SLOPE_COUNT] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};

struct masonry {
    int32_t slope_count;
    int32_t horizon_walls; /* the plan is kept this far ahead */
    int32_t guns_steps;    /* a step under the most fire counts as this many more */
};

/* A plan that follows the guns is kept short, since the next towers will change what is best. */
static const struct masonry masonries[] = {
    [ROUTE_PLANNED] = {SLOPE_COUNT, 8, 24},
    [ROUTE_PLAIN] = {STRAIGHT_SLOPE_COUNT, 24, 0},
    [ROUTE_NONE] = {0, 0, 0},
    [ROUTE_LONGEST] = {SLOPE_COUNT, 24, 0},
    [ROUTE_UNEVEN] = {SLOPE_COUNT, 24, 0},
};

struct barrier {
    int32_t cells[MAX_BARRIER_WALLS];
    int32_t count;
    int64_t gain;
};

struct search {
    struct blueprint *blueprint;
    const struct board *board;
    int64_t worth; /* of the maze with no barrier added */
    struct barrier best;
};

void blueprint_free(struct blueprint *blueprint)
{
    if (blueprint->rank != NULL) {
        grid_free(&blueprint->grid);
        field_free(&blueprint->field);
    }
    free(blueprint->walls);
    free(blueprint->rank);
    free(blueprint->reserved);
    free(blueprint->appeal);
    free(blueprint->tried);
    *blueprint = (struct blueprint){0};
}

static void allocate(struct blueprint *blueprint, const struct grid *grid)
{
    grid_init(&blueprint->grid, grid->width, grid->height);
    field_init(&blueprint->field, grid);
    MEMORY_NEW(blueprint->rank, grid->cell_count);
    MEMORY_NEW(blueprint->reserved, grid->cell_count);
    MEMORY_NEW(blueprint->appeal, grid->cell_count);
    MEMORY_NEW(blueprint->tried, grid->cell_count);
}

static int32_t spawn_cell(const struct board *board, int32_t route)
{
    return grid_index(&board->grid, board->routes[route].spawn);
}

static int32_t next_cell(const struct blueprint *blueprint, int32_t cell)
{
    return grid_step(&blueprint->grid, cell,
                     field_direction(&blueprint->field, &blueprint->grid, cell));
}

/* Searches the planned grid. The worst route counts as much as all together; NONE if one is cut. */
static int64_t measure(struct blueprint *blueprint, const struct board *board)
{
    int64_t total = 0;
    int64_t worst = INT64_MAX;

    field_compute(&blueprint->field, &blueprint->grid, board->base);
    for (int32_t route = 0; route < board->route_count; route++) {
        int32_t cell = spawn_cell(board, route);
        if (blueprint->field.steps[cell] == FIELD_UNREACHED) {
            return NONE;
        }
        int64_t worth = 0;
        for (; cell != board->base; cell = next_cell(blueprint, cell)) {
            worth += blueprint->appeal[cell];
        }
        total += worth;
        worst = worth < worst ? worth : worst;
    }
    return board->route_count > 0 ? (total / board->route_count + worst) / 2 : 0;
}

static bool is_bare_ground(const struct board *board, int32_t cell)
{
    return board->cells[cell].terrain == TERRAIN_GROUND && board->cells[cell].building == NONE;
}

static void set_barrier(struct blueprint *blueprint, const struct barrier *barrier, bool open)
{
    for (int32_t i = 0; i < barrier->count; i++) {
        blueprint->grid.open[barrier->cells[i]] = open;
    }
}

static int64_t gain_of(const struct search *search, const struct barrier *barrier)
{
    set_barrier(search->blueprint, barrier, false);
    int64_t worth = measure(search->blueprint, search->board);
    set_barrier(search->blueprint, barrier, true);
    return worth - search->worth;
}

/* Tries the cells from `cell + back * offset` towards `cell - ahead * offset`. */
static void try_barrier(struct search *search, int32_t cell, int32_t offset, int32_t back,
                        int32_t ahead)
{
    struct barrier barrier = {.count = int_min(back + ahead + 1, MAX_BARRIER_WALLS)};

    for (int32_t i = 0; i < barrier.count; i++) {
        barrier.cells[i] = cell + (back - i) * offset;
    }
    barrier.gain = gain_of(search, &barrier);
    if (barrier.gain * (search->best.count + OVERHEAD_WALLS) >
        search->best.gain * (barrier.count + OVERHEAD_WALLS)) {
        search->best = barrier;
    }
}

/* How many cells beyond `cell` could take a wall, marking them as tried. */
static int32_t claim_run(const struct search *search, int32_t cell, int32_t offset, int32_t slope)
{
    struct blueprint *blueprint = search->blueprint;
    int32_t length = 0;

    for (cell += offset; length < MAX_BARRIER_WALLS - 1 && blueprint->grid.open[cell] &&
                         is_bare_ground(search->board, cell);
         cell += offset) {
        blueprint->tried[cell] |= (uint8_t)(1 << slope);
        length++;
    }
    return length;
}

/* Anchors the line through `cell` at either end, and leaves a narrow or a wide gap at the other. */
static void try_line(struct search *search, int32_t cell, int32_t slope)
{
    int32_t offset = slopes[slope].y * search->blueprint->grid.stride + slopes[slope].x;
    int32_t runs[2] = {claim_run(search, cell, offset, slope),
                       claim_run(search, cell, -offset, slope)};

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
static void trim(struct search *search)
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

/* Only a barrier across a route can lengthen it. Takes as many cells as there is time for. */
static int32_t sample_routes(const struct blueprint *blueprint, const struct board *board,
                             int32_t samples[MAX_ROUTE_SAMPLES])
{
    int32_t wanted =
        int_clamp(SEARCH_BUDGET_CELLS / SEARCHES_PER_ROUTE_CELL / board->grid.cell_count, 2,
                  MAX_ROUTE_SAMPLES);
    int64_t total = 0;
    int64_t seen = 0;
    int32_t count = 0;

    for (int32_t route = 0; route < board->route_count; route++) {
        total += blueprint->field.steps[spawn_cell(board, route)];
    }
    for (int32_t route = 0; route < board->route_count; route++) {
        for (int32_t cell = spawn_cell(board, route); cell != board->base;
             cell = next_cell(blueprint, cell)) {
            seen++;
            if ((2 * count + 1) * total <= 2 * seen * wanted && count < wanted &&
                is_bare_ground(board, cell)) {
                samples[count++] = cell;
            }
        }
    }
    return count;
}

/*
 * Adds the best barrier, if it is worth two steps and an eighth of a step under the guns. Leaves
 * the field up to date.
 */
static bool extend(struct blueprint *blueprint, const struct board *board,
                   const struct masonry *masonry)
{
    struct search search = {blueprint, board, measure(blueprint, board), {.count = 0}};
    int32_t steps_before = blueprint->field.steps[spawn_cell(board, 0)];
    int32_t samples[MAX_ROUTE_SAMPLES];
    int32_t sample_count = sample_routes(blueprint, board, samples);

    memset(blueprint->tried, 0, (size_t)board->grid.cell_count);
    for (int32_t i = 0; i < sample_count; i++) {
        for (int32_t slope = 0; slope < masonry->slope_count; slope++) {
            if (!(blueprint->tried[samples[i]] >> slope & 1)) {
                try_line(&search, samples[i], slope);
            }
        }
    }
    trim(&search);
    if (search.best.gain < int_max(2 * STEP_APPEAL, blueprint->top_appeal / 8)) {
        search.best.count = 0;
    }
    set_barrier(blueprint, &search.best, false);
    measure(blueprint, board);

    int32_t gain_steps = blueprint->field.steps[spawn_cell(board, 0)] - steps_before;
    MEMORY_RESERVE(blueprint->walls, blueprint->wall_capacity,
                   blueprint->wall_count + search.best.count);
    for (int32_t i = 0; i < search.best.count; i++) {
        int32_t cell = search.best.cells[i];
        blueprint->walls[blueprint->wall_count++] = (struct planned_wall){cell, gain_steps};
        blueprint->rank[cell] = ++blueprint->unbuilt_count;
    }
    return search.best.count > 0;
}

/* A cell appeals by the gold spent on the towers in range of it, against the best cell's. */
static void rate_cells(struct blueprint *blueprint, const struct board *board, int32_t guns_steps)
{
    int32_t *appeal = blueprint->appeal;
    int32_t most = 1;

    memset(appeal, 0, (size_t)board->grid.cell_count * sizeof *appeal);
    for (int32_t i = 0; guns_steps > 0 && i < board->towers.count; i++) {
        const struct building *tower = &board->buildings[board->towers.items[i].slot];
        int32_t reach = int_min(tower->tower.weapon.range_tenths / TENTHS_PER_CELL, MAX_GUN_CELLS);
        for (int32_t dy = -reach; dy <= reach; dy++) {
            for (int32_t dx = -reach; dx <= reach; dx++) {
                struct point at = point_add(tower->at, (struct point){dx, dy});
                if (dx * dx + dy * dy <= reach * reach && board_contains(board, at)) {
                    int32_t *gold = &appeal[grid_index(&board->grid, at)];
                    *gold = int_add(*gold, tower->paid.amounts[GOLD]);
                    most = int_max(most, *gold);
                }
            }
        }
    }
    blueprint->top_appeal = 0;
    for (int32_t cell = 0; cell < board->grid.cell_count; cell++) {
        appeal[cell] =
            STEP_APPEAL + (int32_t)((int64_t)appeal[cell] * guns_steps * STEP_APPEAL / most);
        blueprint->top_appeal = int_max(blueprint->top_appeal, appeal[cell]);
    }
}

/* Lays the planned walls over the board's grid. False if that cuts a spawn off. */
static bool lay_out(struct blueprint *blueprint, const struct board *board)
{
    grid_copy(&blueprint->grid, &board->grid);
    memset(blueprint->rank, 0, (size_t)board->grid.cell_count * sizeof *blueprint->rank);
    blueprint->unbuilt_count = 0;
    for (int32_t i = 0; i < blueprint->wall_count; i++) {
        int32_t cell = blueprint->walls[i].cell;
        if (is_bare_ground(board, cell) && blueprint->rank[cell] == 0) {
            blueprint->grid.open[cell] = false;
            blueprint->rank[cell] = ++blueprint->unbuilt_count;
        }
    }
    return measure(blueprint, board) != NONE;
}

static int32_t count_land(const struct board *board)
{
    int32_t count = 0;

    for (int32_t cell = 0; cell < board->grid.cell_count; cell++) {
        count += board->cells[cell].terrain != TERRAIN_WATER;
    }
    return count;
}

void blueprint_update(struct blueprint *blueprint, const struct board *board,
                      enum route_habit habit)
{
    int32_t land_count = count_land(board);
    bool builds = board->ruleset.ground != GROUND_ROAD && board->route_count > 0;
    const struct masonry *masonry = &masonries[builds ? habit : ROUTE_NONE];

    if (blueprint->grid.width != board->grid.width ||
        blueprint->grid.height != board->grid.height) {
        blueprint_free(blueprint);
        allocate(blueprint, &board->grid);
    }
    rate_cells(blueprint, board, masonry->guns_steps);
    if (land_count != blueprint->land_count || !lay_out(blueprint, board)) {
        blueprint->land_count = land_count;
        blueprint->wall_count = 0;
        blueprint->resting_until_wave = 0;
        lay_out(blueprint, board);
    }
    while (blueprint->unbuilt_count < masonry->horizon_walls &&
           board->state.waves.number >= blueprint->resting_until_wave) {
        if (!extend(blueprint, board, masonry)) {
            blueprint->resting_until_wave = board->state.waves.number + REST_WAVES;
        }
    }

    memset(blueprint->reserved, 0, (size_t)board->grid.cell_count);
    for (int32_t route = 0; route < board->route_count; route++) {
        for (int32_t cell = spawn_cell(board, route); blueprint->field.steps[cell] > 0;
             cell = next_cell(blueprint, cell)) {
            blueprint->reserved[cell] = true;
        }
    }
}
