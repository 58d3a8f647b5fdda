/* The end of a tick for those who died or leaked in it: bounties, lives, and last acts. */
#ifndef REDOUBT_CORE_COMBAT_REMOVAL_H
#define REDOUBT_CORE_COMBAT_REMOVAL_H

#include "core/state/board.h"

/* Removes them in order of id, and returns whether there were any. */
bool removal_step(struct board *board);

#endif
