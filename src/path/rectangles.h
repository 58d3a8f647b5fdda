/* The distance field of a grid with few walls, filled a rectangle at a time. */
#ifndef REDOUBT_PATH_RECTANGLES_H
#define REDOUBT_PATH_RECTANGLES_H

#include "path/grid.h"

/*
 * Sets `steps`, by grid index, to the distance from the open cell `goal`, or to -1. Returns false,
 * with `steps` undefined, as soon as the grid proves too intricate for this to beat the other
 * searches. `scratch` is allocated memory with room for an int32_t for each index.
 */
bool rectangles_fill_steps(int32_t steps[], const struct grid *grid, int32_t goal, void *scratch);

#endif
