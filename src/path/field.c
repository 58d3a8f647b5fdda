#include "path/field.h"

#include <assert.h>
#include <stddef.h>
#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"

enum {
    NEIGHBOUR_SETS = 1 << DIRECTION_COUNT,
};

void field_init(struct field *field, const struct grid *grid)
{
    MEMORY_NEW(field->steps, grid->cell_count);
    /* The border never joins the queue, which leaves room for the writes past its tail. */
    MEMORY_NEW(field->queue, grid->cell_count);
    MEMORY_NEW(field->unvisited, grid->cell_count);
    MEMORY_NEW(field->fans, NEIGHBOUR_SETS);
    const int32_t offsets[DIRECTION_COUNT] = {-grid->stride, -1, 1, grid->stride};
    for (int32_t set = 0; set < NEIGHBOUR_SETS; set++) {
        int32_t count = 0;
        for (int32_t bit = 0; bit < DIRECTION_COUNT; bit++) {
            if (set >> bit & 1) {
                field->fans[set][count++] = offsets[bit];
            }
        }
    }
}

void field_free(struct field *field)
{
    free(field->steps);
    free(field->queue);
    free(field->unvisited);
    free(field->fans);
    *field = (struct field){0};
}

/*
 * Numbers the cells of a ring, writes the next ring from `tail` on, and returns its end. For
 * each cell four entries are written, as one vector, and the tail moves past those that count: on
 * a real map a branch for each would be a coin toss.
 */
static inline int32_t *spread(struct field field, ptrdiff_t stride, const int32_t *ring,
                              const int32_t *ring_end, int32_t *tail, int32_t distance)
{
    ptrdiff_t next = *ring;
    while (ring < ring_end) {
        /* Each cell is read from the queue a turn early, so that it waits for no store. */
        ptrdiff_t index = next;
        next = *++ring;
        uint8_t *cell = &field.unvisited[index];
        size_t north = cell[-stride];
        size_t west = cell[-1];
        size_t east = cell[1];
        size_t south = cell[stride];
        cell[-stride] = cell[-1] = cell[1] = cell[stride] = 0;
        field.steps[index] = distance;
        int32_t fan[DIRECTION_COUNT];
        memcpy(fan, field.fans[north + 2 * west + 4 * (east + 2 * south)], sizeof fan);
        for (int32_t entry = 0; entry < DIRECTION_COUNT; entry++) {
            tail[entry] = (int32_t)index + fan[entry];
        }
        tail += north + west + east + south;
    }
    return tail;
}

/*
 * Takes a step `ahead`, and more for as long as that is the only way. Returns where it ends. Only
 * the last two cells are marked as visited: no cell that is yet to come lies beside the others.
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
 * Walks on from the only cell of a ring for as long as there is just one way to go, and returns
 * where that ends. A maze is mostly corridors, where going through the queue would make each step
 * wait for the last, and where branches are easy to guess.
 */
static inline ptrdiff_t follow_corridor(struct field field, ptrdiff_t stride, ptrdiff_t index,
                                        int32_t *distance)
{
    for (;;) {
        const uint8_t *cell = &field.unvisited[index];
        if (cell[-stride] + cell[-1] + cell[1] + cell[stride] != 1) {
            return index;
        }
        if (cell[-stride]) {
            index = run_straight(field, index, -stride, 1, distance);
        } else if (cell[stride]) {
            index = run_straight(field, index, stride, 1, distance);
        } else if (cell[-1]) {
            index = run_straight(field, index, -1, stride, distance);
        } else {
            index = run_straight(field, index, 1, stride, distance);
        }
    }
}

void field_compute(struct field *field, const struct grid *grid, int32_t goal)
{
    /* Copies, which the compiler need not read again after each store of a byte. */
    const struct field arrays = *field;
    const ptrdiff_t stride = grid->stride;
    memset(arrays.steps, FIELD_UNREACHED, (size_t)grid->cell_count * sizeof *arrays.steps);
    MEMORY_COPY(arrays.unvisited, grid->open, grid->cell_count);

    /* A ring lies on one colour of a chessboard, so the halves of the queue can take turns. */
    int32_t *ring = arrays.queue;
    int32_t *next_ring = arrays.queue + grid->cell_count / 2;
    int32_t *ring_end = ring + arrays.unvisited[goal];
    *ring = goal;
    arrays.unvisited[goal] = 0;
    for (int32_t distance = 0; ring < ring_end; distance++) {
        if (ring_end - ring == 1) {
            *ring = (int32_t)follow_corridor(arrays, stride, *ring, &distance);
        }
        ring_end = spread(arrays, stride, ring, ring_end, next_ring, distance);
        int32_t *spent = ring;
        ring = next_ring;
        next_ring = spent;
    }
}

int32_t field_direction(const struct field *field, const struct grid *grid, int32_t index)
{
    int32_t nearer = field->steps[index] - 1;
    assert(nearer >= 0);
    int32_t direction = NORTH;
    while (direction < WEST && field->steps[grid_step(grid, index, direction)] != nearer) {
        direction++;
    }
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

struct start {
    int32_t steps;
    int32_t index;
};

static int compare_farthest_first(const void *left, const void *right)
{
    const struct start *a = left;
    const struct start *b = right;
    return a->steps != b->steps ? int_compare(b->steps, a->steps) : int_compare(a->index, b->index);
}

int32_t field_trace_crowd(const struct field *field, const struct grid *grid,
                          const int32_t starts[], int32_t start_count, int32_t marks[])
{
    struct start *sorted;
    MEMORY_NEW(sorted, start_count);
    for (int32_t i = 0; i < start_count; i++) {
        sorted[i] = (struct start){field->steps[starts[i]], starts[i]};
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
