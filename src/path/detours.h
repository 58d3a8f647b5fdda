/* The distance field of a large grid with scattered walls, filled 64 cells of a row at a time. */
#ifndef REDOUBT_PATH_DETOURS_H
#define REDOUBT_PATH_DETOURS_H

#include "base/progress.h"
#include "path/grid.h"

enum detours_outcome {
    DETOURS_FILLED,
    DETOURS_DECLINED, /* the grid is too small, or its routes too winding, for this to pay */
    DETOURS_STOPPED,  /* by `progress` */
};

/* Under three bytes a cell on a large grid, and 0 on one that is always declined. */
size_t detours_scratch_bytes(const struct grid *grid);

/*
 * Sets `steps`, by grid index, to the distance from the open cell `goal`, or to -1; after any other
 * outcome it is untouched. `scratch` is allocated memory. `progress` may be NULL.
 */
enum detours_outcome detours_fill_steps(int32_t steps[], const struct grid *grid, int32_t goal,
                                        void *scratch, const struct progress *progress);

#endif
