#include "path/grid.h"

#include <assert.h>
#include <stdlib.h>

#include "base/memory.h"

void grid_init(struct grid *grid, int32_t width, int32_t height)
{
    *grid = (struct grid){
        .width = width,
        .height = height,
        .stride = width + 2,
        .cell_count = (width + 2) * (height + 2),
        .reciprocal = (UINT64_C(1) << GRID_RECIPROCAL_BITS) / (uint64_t)(width + 2) + 1,
    };
    assert((int64_t)grid->cell_count * grid->stride >> GRID_RECIPROCAL_BITS == 0);
    MEMORY_NEW(grid->open, grid->cell_count);
}

void grid_free(struct grid *grid)
{
    free(grid->open);
    *grid = (struct grid){0};
}

void grid_copy(struct grid *to, const struct grid *from)
{
    assert(to->width == from->width && to->height == from->height);
    MEMORY_COPY(to->open, from->open, from->cell_count);
}
