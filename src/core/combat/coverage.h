/* Which cells the towers reach and watch, as bitboards that are kept from tick to tick. */
#ifndef REDOUBT_CORE_COMBAT_COVERAGE_H
#define REDOUBT_CORE_COMBAT_COVERAGE_H

#include "core/state/board.h"
#include "core/state/scratch.h"

/* Brings every tower's coverage up to date. */
void coverage_refresh(const struct board *board);

/* Valid until the layout or a weapon changes. */
static inline const struct coverage *coverage_of(const struct board *board,
                                                 const struct tower *tower)
{
    if (!board->scratch->coverages_are_valid) {
        coverage_refresh(board);
    }
    return &board->scratch->coverages[tower->index];
}

/* For each region, the cells in which a cloaked enemy is seen. It is valid as long. */
const uint64_t *coverage_watched(const struct board *board);

#endif
