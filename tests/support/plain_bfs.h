/*
 * The baseline of the distance field: breadth-first search as a good C programmer first writes it.
 * Its buffers are reused, its indexes are flat, and the grid's border spares it all bounds tests.
 */
#ifndef REDOUBT_TESTS_PLAIN_BFS_H
#define REDOUBT_TESTS_PLAIN_BFS_H

#include "path/grid.h"

struct plain_bfs {
    int32_t *steps; /* by grid index: to the goal, or below 0 */
    int32_t *queue;
};

/* For grids of this one's size. */
void plain_bfs_init(struct plain_bfs *bfs, const struct grid *grid);
void plain_bfs_free(struct plain_bfs *bfs);

void plain_bfs_run(struct plain_bfs *bfs, const struct grid *grid, int32_t goal);

#endif
