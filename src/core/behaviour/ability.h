/* What abilities do. None can leave any enemy without a route. */
#ifndef REDOUBT_CORE_BEHAVIOUR_ABILITY_H
#define REDOUBT_CORE_BEHAVIOUR_ABILITY_H

#include "core/state/board.h"

/* An enemy, one of its brains, and the ability that this brain has chosen. */
struct ability_use {
    struct board *board;
    int32_t slot;
    struct brain *brain;
    const struct ability *ability;
};

struct ability_targets {
    struct point cells[MAX_ABILITY_COUNT];
    int32_t count;
};

/*
 * The cells that an enemy's ability would single out if it took effect now: where a jump lands,
 * the wall to be broken, or the towers to be jammed. The other effects have none.
 */
struct ability_targets ability_targets(const struct board *board, int32_t slot,
                                       const struct ability *ability);

/* Whether it would do anything now. */
bool ability_is_useful(const struct ability_use *use);

/* Carries out a useful ability. Pointers into the board's pools do not survive. */
void ability_cast(const struct ability_use *use);

/* The timer of a lasting effect is due: TIMER_END_HASTE, TIMER_UNCLOAK or TIMER_SURFACE. */
void ability_wear_off(struct board *board, int32_t slot, enum timer_kind kind);

#endif
