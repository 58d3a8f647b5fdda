/*
 * Breadth-first search, a level at a time, where a level is all the cells at one distance from the
 * goal. Two things make it faster than the textbook loop: a level is expanded with no branch for
 * each neighbour, and a level of one cell follows its corridor without using the queue.
 * Two searches that take many cells at a time are tried first: rectangles.c for a grid with few
 * walls, and detours.c for a large one with scattered walls. Each gives up where it does not pay.
 */
#include "path/field.h"

#include <assert.h>
#include <stddef.h>
#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"
#include "path/detours.h"
#include "path/rectangles.h"

enum {
    NEIGHBOUR_SETS = 1 << DIRECTION_COUNT,
};

void field_init(struct field *field, const struct grid *grid)
{
    MEMORY_NEW(field->steps, grid->cell_count);
    /* The border never joins the queue, which leaves room for the writes past its tail. */
    const int32_t for_detours = (int32_t)(detours_scratch_bytes(grid) / sizeof *field->queue + 1);
    MEMORY_NEW(field->queue, int_max(grid->cell_count, for_detours));
    MEMORY_NEW(field->unvisited, grid->cell_count);
    MEMORY_NEW(field->neighbour_offsets, NEIGHBOUR_SETS);
    const int32_t offsets[DIRECTION_COUNT] = {-grid->stride, -1, 1, grid->stride};
    for (int32_t set = 0; set < NEIGHBOUR_SETS; set++) {
        int32_t count = 0;
        for (int32_t bit = 0; bit < DIRECTION_COUNT; bit++) {
            if (set >> bit & 1) {
                field->neighbour_offsets[set][count++] = offsets[bit];
            }
        }
    }
}

void field_free(struct field *field)
{
    free(field->steps);
    free(field->queue);
    free(field->unvisited);
    free(field->neighbour_offsets);
    *field = (struct field){0};
}

/*
 * Gives the cells of a level their distance, writes the next level from `tail` on, and returns its
 * end. Each cell writes four entries, as one vector, and the tail advances only past those that are
 * unvisited neighbours. On a real map, a branch for each neighbour would often be mispredicted.
 */
static inline int32_t *expand_level(struct field field, ptrdiff_t stride, const int32_t *level,
                                    const int32_t *level_end, int32_t *tail, int32_t distance)
{
    static const uint8_t set_sizes[NEIGHBOUR_SETS] = {0, 1, 1, 2, 1, 2, 2, 3,
                                                      1, 2, 2, 3, 2, 3, 3, 4};
    ptrdiff_t next = *level;
    do {
        /* The next cell is loaded an iteration early, so that the load waits for no store. */
        const ptrdiff_t index = next;
        next = *++level;
        __builtin_prefetch(&field.steps[next], 1);
        uint8_t *cell = &field.unvisited[index];
        size_t set = cell[stride];
        set = 2 * set + cell[1];
        set = 2 * set + cell[-1];
        set = 2 * set + cell[-stride];
        cell[-stride] = cell[-1] = cell[1] = cell[stride] = 0;
        field.steps[index] = distance;
        int32_t offsets[DIRECTION_COUNT];
        memcpy(offsets, field.neighbour_offsets[set], sizeof offsets);
        for (int32_t entry = 0; entry < DIRECTION_COUNT; entry++) {
            tail[entry] = (int32_t)index + offsets[entry];
        }
        tail += set_sizes[set];
    } while (level < level_end);
    return tail;
}

/*
 * Steps `ahead` once, and again for as long as no other neighbour is unvisited. Returns the last
 * cell. Only the last two are marked as visited: no unvisited cell lies beside the others.
 */
static inline ptrdiff_t run_straight(struct field field, ptrdiff_t index, ptrdiff_t ahead,
                                     ptrdiff_t aside, int32_t *distance)
{
    uint8_t *cell = &field.unvisited[index];
    int32_t *steps = &field.steps[index];
#pragma GCC unroll 4
    do {
        *steps = (*distance)++;
        steps += ahead;
        cell += ahead;
    } while (cell[ahead] > (cell[-aside] | cell[aside]));
    cell[-ahead] = cell[0] = 0;
    return cell - field.unvisited;
}

/*
 * Walks on from the only cell of a level for as long as it has exactly one unvisited neighbour.
 * Moves `*only_cell` to where that ends, and returns its distance. A maze is mostly corridors.
 * There the branches are predictable, and going through the queue would make each step wait for the
 * store of the last. Not inlined, as it would take registers from the loop over a level.
 */
__attribute__((noinline)) static int32_t
follow_corridor(const struct field *field, ptrdiff_t stride, int32_t *only_cell, int32_t distance)
{
    const struct field arrays = *field;
    for (ptrdiff_t index = *only_cell;;) {
        const uint8_t *cell = &arrays.unvisited[index];
        if (cell[-stride] + cell[-1] + cell[1] + cell[stride] != 1) {
            *only_cell = (int32_t)index;
            return distance;
        }
        if (cell[-stride]) {
            index = run_straight(arrays, index, -stride, 1, &distance);
        } else if (cell[stride]) {
            index = run_straight(arrays, index, stride, 1, &distance);
        } else if (cell[-1]) {
            index = run_straight(arrays, index, -1, stride, &distance);
        } else {
            index = run_straight(arrays, index, 1, stride, &distance);
        }
    }
}

static inline bool search_cells(struct field *field, const struct grid *grid, int32_t goal,
                                const struct progress *progress)
{
    /* Copies, which the compiler need not read again after each store of a byte. */
    const struct field arrays = *field;
    const ptrdiff_t stride = grid->stride;
    memset(arrays.steps, FIELD_UNREACHED, (size_t)grid->cell_count * sizeof *arrays.steps);
    MEMORY_COPY(arrays.unvisited, grid->open, grid->cell_count);

    /*
     * The cells of a level all have one colour of a chessboard, so they fit in half of the queue.
     * The two halves hold this level and the next in turn.
     */
    int32_t *level = arrays.queue;
    int32_t *next_level = arrays.queue + grid->cell_count / 2;
    int32_t *level_end = level + arrays.unvisited[goal];
    *level = goal;
    arrays.unvisited[goal] = 0;
    int64_t reached = 0;
    for (int32_t distance = 0; level < level_end; distance++) {
        reached += level_end - level;
        if (!progress_report(progress, "cells", reached, grid->cell_count)) {
            return false;
        }
        if (level_end - level == 1) {
            distance = follow_corridor(field, stride, level, distance);
        }
        level_end = expand_level(arrays, stride, level, level_end, next_level, distance);
        int32_t *finished = level;
        level = next_level;
        next_level = finished;
    }
    return true;
}

/* Whether some block of two by two is open, along a diagonal. A maze of corridors has none. */
static bool has_open_ground(const struct grid *grid)
{
    const ptrdiff_t stride = grid->stride;
    for (ptrdiff_t index = stride + 1; index < grid->cell_count - stride - 1; index += stride + 1) {
        const uint8_t *cell = &grid->open[index];
        if (cell[0] & cell[1] & cell[stride] & cell[stride + 1]) {
            return true;
        }
    }
    return false;
}

bool field_compute_reporting(struct field *field, const struct grid *grid, int32_t goal,
                             const struct progress *progress)
{
    if (grid->open[goal] && has_open_ground(grid)) {
        if (rectangles_fill_steps(field->steps, grid, goal, field->queue)) {
            return true;
        }
        const enum detours_outcome outcome =
            detours_fill_steps(field->steps, grid, goal, field->queue, progress);
        if (outcome != DETOURS_DECLINED) {
            return outcome == DETOURS_FILLED;
        }
    }
    return search_cells(field, grid, goal, progress);
}

/* Flattened, so that the game's copy has no test for progress. */
__attribute__((flatten)) void field_compute(struct field *field, const struct grid *grid,
                                            int32_t goal)
{
    field_compute_reporting(field, grid, goal, NULL);
}

int32_t field_direction(const struct field *field, const struct grid *grid, int32_t index)
{
    int32_t nearer = field->steps[index] - 1;
    assert(nearer >= 0);
    const int32_t *steps = &field->steps[index];
    /* From the last choice to the first, so that there is no branch to mispredict. */
    int32_t direction = steps[grid->stride] == nearer ? SOUTH : WEST;
    direction = steps[1] == nearer ? EAST : direction;
    direction = steps[-grid->stride] == nearer ? NORTH : direction;
    return direction;
}

int32_t field_trace_route(const struct field *field, const struct grid *grid, int32_t start,
                          int32_t marks[], int32_t mark)
{
    int32_t count = 0;
    for (int32_t at = start; marks[at] == 0 && field->steps[at] != FIELD_UNREACHED; count++) {
        marks[at] = mark;
        if (field->steps[at] > 0) {
            at = grid_step(grid, at, field_direction(field, grid, at));
        }
    }
    return count;
}

struct crowd_start {
    int32_t steps;
    int32_t index;
};

static int compare_farthest_first(const void *left, const void *right)
{
    const struct crowd_start *a = left;
    const struct crowd_start *b = right;
    return a->steps != b->steps ? int_compare(b->steps, a->steps) : int_compare(a->index, b->index);
}

int32_t field_trace_crowd(const struct field *field, const struct grid *grid,
                          const int32_t starts[], int32_t start_count, int32_t marks[])
{
    struct crowd_start *sorted;
    MEMORY_NEW(sorted, start_count);
    for (int32_t i = 0; i < start_count; i++) {
        sorted[i] = (struct crowd_start){field->steps[starts[i]], starts[i]};
    }
    qsort(sorted, (size_t)start_count, sizeof *sorted, compare_farthest_first);
    MEMORY_CLEAR(marks, grid->cell_count);
    int32_t traces = 0;
    for (int32_t i = 0; i < start_count; i++) {
        traces += field_trace_route(field, grid, sorted[i].index, marks, traces + 1) > 0;
    }
    free(sorted);
    return traces;
}
