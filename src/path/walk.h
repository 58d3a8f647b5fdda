/*
 * A* for one short walk, as workers and captains use it. Stored games depend on which of several
 * equal routes it finds, which is why it stands apart from the searches that the lab may change.
 */
#ifndef REDOUBT_PATH_WALK_H
#define REDOUBT_PATH_WALK_H

#include "path/grid.h"

enum {
    WALK_NONE = -1,
};

/* Buffers for grids of one size. */
struct walk {
    struct walk_cell *cells;
    int32_t *stacks[2];
    uint32_t
        search; /* a serial number: cells with an older one are unvisited, so none is cleared */
};

void walk_init(struct walk *walk, const struct grid *grid);
void walk_free(struct walk *walk);

/*
 * Finds a shortest route of at most `max_steps` and writes its directions. The two ends need not
 * be open. Returns its length, or WALK_NONE. Allocates nothing.
 */
int32_t walk_find(struct walk *walk, const struct grid *grid, struct point from, struct point to,
                  int32_t max_steps, uint8_t directions[]);

#endif
