/*
 * Which cells can be walked on. A closed border one cell wide surrounds the grid, so a search
 * steps by adding an offset to an index and never tests a bound.
 */
#ifndef REDOUBT_PATH_GRID_H
#define REDOUBT_PATH_GRID_H

#include <stdbool.h>
#include <stdint.h>

#include "base/point.h"

enum {
    GRID_RECIPROCAL_BITS = 40,
};

struct grid {
    int32_t width;
    int32_t height;
    int32_t stride;      /* width + 2 */
    int32_t cell_count;  /* with the border: the length of every array by index */
    uint64_t reciprocal; /* of the stride, for grid_point() */
    uint8_t *open;       /* by index: 1 or 0 */
};

/* All closed. */
void grid_init(struct grid *grid, int32_t width, int32_t height);
void grid_free(struct grid *grid);

/* Between grids of one size. */
void grid_copy(struct grid *to, const struct grid *from);

static inline bool grid_contains(const struct grid *grid, struct point at)
{
    return point_inside(at, grid->width, grid->height);
}

/* Also right for the border. */
static inline int32_t grid_index(const struct grid *grid, struct point at)
{
    return (at.y + 1) * grid->stride + at.x + 1;
}

/* Divides by multiplying, which is exact while the cell count times the stride is under 2^40. */
static inline struct point grid_point(const struct grid *grid, int32_t index)
{
    int32_t row = (int32_t)((uint32_t)index * grid->reciprocal >> GRID_RECIPROCAL_BITS);
    return (struct point){index - row * grid->stride - 1, row - 1};
}

/* The index of the neighbour in an `enum direction`. */
static inline int32_t grid_step(const struct grid *grid, int32_t index, int32_t direction)
{
    int32_t offset = direction & 1 ? 1 : grid->stride;
    return direction == EAST || direction == SOUTH ? index + offset : index - offset;
}

#endif
