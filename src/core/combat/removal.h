/* Removes the enemies that died or leaked in a tick: bounties, lost lives and effects on death. */
#ifndef REDOUBT_CORE_COMBAT_REMOVAL_H
#define REDOUBT_CORE_COMBAT_REMOVAL_H

#include "core/state/board.h"

/* Removes them in order of id, and returns whether there were any. */
bool removal_step(struct board *board);

#endif
