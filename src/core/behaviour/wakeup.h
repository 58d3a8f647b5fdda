/* When brains wake. A brain that waits is an entry in the timed queue, and costs nothing else. */
#ifndef REDOUBT_CORE_BEHAVIOUR_WAKEUP_H
#define REDOUBT_CORE_BEHAVIOUR_WAKEUP_H

#include "core/state/board.h"

/* Has one of an enemy's brains run at `tick`, instead of when it meant to. */
void brain_wake_at(struct board *board, int32_t slot, int32_t brain, int32_t tick);

/* Has all of an enemy's brains drop what they are doing before they next act. */
void brain_interrupt(struct board *board, int32_t slot);

#endif
