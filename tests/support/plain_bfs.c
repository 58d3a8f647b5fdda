#include "support/plain_bfs.h"

#include <stdlib.h>

#include "base/memory.h"

/* Walls are marked among the steps, so that a neighbour takes one test. */
enum {
    WALL = -2,
    UNVISITED = WALL + 1,
};

void plain_bfs_init(struct plain_bfs *bfs, const struct grid *grid)
{
    MEMORY_NEW(bfs->steps, grid->cell_count);
    MEMORY_NEW(bfs->queue, grid->cell_count);
}

void plain_bfs_free(struct plain_bfs *bfs)
{
    free(bfs->steps);
    free(bfs->queue);
}

static inline int32_t *visit(int32_t steps[], int32_t *tail, ptrdiff_t cell, int32_t distance)
{
    if (steps[cell] == UNVISITED) {
        steps[cell] = distance;
        *tail++ = (int32_t)cell;
    }
    return tail;
}

void plain_bfs_run(struct plain_bfs *bfs, const struct grid *grid, int32_t goal)
{
    int32_t *restrict steps = bfs->steps;
    const uint8_t *restrict open = grid->open;
    const ptrdiff_t stride = grid->stride;
    for (ptrdiff_t cell = 0, count = grid->cell_count; cell < count; cell++) {
        steps[cell] = WALL + open[cell];
    }
    int32_t *tail = visit(steps, bfs->queue, goal, 0);
    for (const int32_t *head = bfs->queue; head < tail; head++) {
        const ptrdiff_t cell = *head;
        const int32_t distance = steps[cell] + 1;
        tail = visit(steps, tail, cell - stride, distance);
        tail = visit(steps, tail, cell + 1, distance);
        tail = visit(steps, tail, cell + stride, distance);
        tail = visit(steps, tail, cell - 1, distance);
    }
}
