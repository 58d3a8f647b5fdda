/*
 * A score for each cell, to shortlist sites for towers. They are kept as a summed-area table,
 * in which the total of any rectangle costs four reads. A tower's range is a few rectangles.
 */
#ifndef REDOUBT_BOT_CELL_SCORES_H
#define REDOUBT_BOT_CELL_SCORES_H

#include <stdint.h>

#include "base/point.h"

/* Zeroed, it is empty. */
struct cell_scores {
    int32_t width;
    int32_t height;
    int64_t *sums; /* by corner, row by row; once accumulated, of all cells above and to the left */
    int32_t capacity;
};

struct site {
    struct point at;
    int64_t score;
};

void cell_scores_free(struct cell_scores *scores);

/* Clear, add and accumulate, in that order, before asking for sites. No amount is negative. */
void cell_scores_clear(struct cell_scores *scores, int32_t width, int32_t height);
void cell_scores_add(struct cell_scores *scores, struct point at, int64_t amount);
void cell_scores_accumulate(struct cell_scores *scores);

/*
 * Of the `count` places, finds up to `wanted` with the highest total in the ring from
 * `inner_tenths` to `outer_tenths` around them, best first. Returns how many score above 0.
 */
int32_t cell_scores_best_sites(const struct cell_scores *scores, const struct point places[],
                               int32_t count, int32_t inner_tenths, int32_t outer_tenths,
                               struct site best[], int32_t wanted);

#endif
