/* Keeps the slots of a large horde in an order that suits the caches. No rule can tell. */
#ifndef REDOUBT_CORE_STATE_SLOT_ORDER_H
#define REDOUBT_CORE_STATE_SLOT_ORDER_H

#include "core/state/board.h"

enum {
    /* Fewer enemies than this fit in the cache in any order. */
    SLOT_ORDER_LEAST_ENEMIES = 8192,
    SLOT_ORDER_TICKS = 120,
};

/*
 * Gives every enemy a new slot, and corrects the handles that the board holds. Any other handle or
 * slot of an enemy becomes invalid, so the scratch lists must not be in use.
 */
void slot_order_restore(struct board *board);

static inline bool slot_order_is_due(const struct board *board)
{
    return board->enemies.pool.active >= SLOT_ORDER_LEAST_ENEMIES &&
           board->state.tick % SLOT_ORDER_TICKS == 1;
}

#endif
