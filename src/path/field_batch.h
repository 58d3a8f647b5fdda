/*
 * The distance fields of up to 64 variants of one grid, found together by a bit-parallel
 * breadth-first search. Each cell has a word with a bit for each variant, and one visit to a cell
 * serves all the variants that reach it at the same distance. Variants that differ in a few cells
 * mostly do.
 *
 * No distance is stored. The neighbours of a cell are one step nearer or one farther, so the
 * distance modulo 4 is enough to follow a route.
 */
#ifndef REDOUBT_PATH_FIELD_BATCH_H
#define REDOUBT_PATH_FIELD_BATCH_H

#include "path/grid.h"

enum {
    FIELD_BATCH_VARIANTS = 64,
    FIELD_BATCH_PHASES = 4,
};

/* Serves any grid of the size that it was made for. The arrays of words are by grid index. */
struct field_batch {
    int32_t stride;
    int32_t cell_count;
    int32_t goal;
    uint64_t *unvisited;
    uint64_t *arriving;                    /* at the next distance; all 0 between searches */
    uint64_t *reached[FIELD_BATCH_PHASES]; /* by the distance modulo 4 */
    int32_t *queue;
};

void field_batch_init(struct field_batch *batch, const struct grid *grid);
void field_batch_free(struct field_batch *batch);

/* Begins with `count` variants, each equal to the grid. */
void field_batch_begin(struct field_batch *batch, const struct grid *grid, int32_t count);

/* Closes a cell in one variant. */
static inline void field_batch_close(struct field_batch *batch, int32_t variant, int32_t index)
{
    batch->unvisited[index] &= ~(UINT64_C(1) << variant);
}

/* Once after each field_batch_begin(). */
void field_batch_compute(struct field_batch *batch, int32_t goal);

/*
 * The sum of `values` over a variant's route from `start`, the goal left out, or -1 if there is no
 * route. It is the route that field_direction() gives. The values are by grid index, none negative.
 */
int64_t field_batch_sum_route(const struct field_batch *batch, int32_t variant, int32_t start,
                              const int32_t values[]);

#endif
