/*
 * Which cells may be closed, all found in one pass. A cut cell parts the grid; closing it is
 * forbidden only if the part that loses the goal holds a cell that needs it.
 */
#ifndef REDOUBT_PATH_CUT_H
#define REDOUBT_PATH_CUT_H

#include "path/grid.h"

/* Arrays by grid index. After a pass, `order` and `low` may be read, to show the working. */
struct cuts {
    uint8_t *forbidden;
    int32_t *order; /* when the depth-first search came to the cell, from 1; 0 if it never did */
    int32_t *low;   /* the earliest order that the cell's subtree touches */
    struct cut_frame *stack;
};

void cuts_init(struct cuts *cuts, const struct grid *grid);
void cuts_free(struct cuts *cuts);

/*
 * Forbids each cell whose closing would part some other cell marked in `needs_goal` from the
 * goal. The goal is forbidden too. Allocates nothing.
 */
void cuts_compute(struct cuts *cuts, const struct grid *grid, int32_t goal,
                  const uint8_t needs_goal[]);

#endif
