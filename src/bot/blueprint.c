#include "bot/blueprint.h"

#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"

enum {
    HORIZON_WALLS = 24,
    REST_WAVES = 6,
    MAX_BARRIER_WALLS = 24,
    SLOPE_COUNT = 4,
    STRAIGHT_SLOPE_COUNT = 2,

    /* Added to a barrier's walls when it is rated, so that crumbs do not spoil room for a loaf. */
    OVERHEAD_WALLS = 3,

    /* A step is worth this, and up to as much again under the guns. */
    STEP_APPEAL = 16,

    /* Cells searched for one barrier, about: on a large board only some lines are tried. */
    SEARCH_BUDGET_CELLS = 500000,
    SEARCHES_PER_ROUTE_CELL = 10,
    MAX_ROUTE_SAMPLES = 256,
};

static const struct point slopes[SLOPE_COUNT] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};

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

/* Only a barrier across a route can lengthen it. Takes evenly as many cells as there is time for.
 */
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

/* Adds the best barrier, if any lengthens the route. Leaves the field up to date. */
static bool extend(struct blueprint *blueprint, const struct board *board, int32_t slope_count)
{
    struct search search = {blueprint, board, measure(blueprint, board), {.count = 0}};
    int32_t steps_before = blueprint->field.steps[spawn_cell(board, 0)];
    int32_t samples[MAX_ROUTE_SAMPLES];
    int32_t sample_count = sample_routes(blueprint, board, samples);

    memset(blueprint->tried, 0, (size_t)board->grid.cell_count);
    for (int32_t i = 0; i < sample_count; i++) {
        for (int32_t slope = 0; slope < slope_count; slope++) {
            if (!(blueprint->tried[samples[i]] >> slope & 1)) {
                try_line(&search, samples[i], slope);
            }
        }
    }
    trim(&search);
    if (search.best.gain < 2 * STEP_APPEAL) {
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

/* Gold spent on the towers in range of each cell, scaled so that the best cell doubles a step. */
static void rate_cells(struct blueprint *blueprint, const struct board *board, bool seeks_guns)
{
    int32_t *appeal = blueprint->appeal;
    int32_t most = 1;

    memset(appeal, 0, (size_t)board->grid.cell_count * sizeof *appeal);
    for (int32_t i = 0; seeks_guns && i < board->towers.count; i++) {
        const struct building *tower = &board->buildings[board->towers.items[i].slot];
        int32_t reach = int_min(tower->tower.weapon.range_tenths / TENTHS_PER_CELL, 3);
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
    for (int32_t cell = 0; cell < board->grid.cell_count; cell++) {
        appeal[cell] = STEP_APPEAL + (int32_t)((int64_t)appeal[cell] * STEP_APPEAL / most);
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
    int32_t slope_count = habit == ROUTE_PLAIN ? STRAIGHT_SLOPE_COUNT : SLOPE_COUNT;
    bool builds = board->setup->mode != MODE_TILES && habit != ROUTE_NONE && board->route_count > 0;

    if (blueprint->grid.width != board->grid.width ||
        blueprint->grid.height != board->grid.height) {
        blueprint_free(blueprint);
        allocate(blueprint, &board->grid);
    }
    rate_cells(blueprint, board, builds && habit == ROUTE_PLANNED);
    if (land_count != blueprint->land_count || !lay_out(blueprint, board)) {
        blueprint->land_count = land_count;
        blueprint->wall_count = 0;
        blueprint->resting_until_wave = 0;
        lay_out(blueprint, board);
    }
    while (builds && blueprint->unbuilt_count < HORIZON_WALLS &&
           board->now.waves.number >= blueprint->resting_until_wave) {
        if (!extend(blueprint, board, slope_count)) {
            blueprint->resting_until_wave = board->now.waves.number + REST_WAVES;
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
