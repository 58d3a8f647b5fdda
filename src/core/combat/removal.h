/* Removes the enemies that died or leaked in a tick: bounties, lost lives and effects on death. */
#ifndef REDOUBT_CORE_COMBAT_REMOVAL_H
#define REDOUBT_CORE_COMBAT_REMOVAL_H

#include "core/state/board.h"

/* Removes them in order of id, and returns whether there were any. */
bool removal_step(struct board *board);

/* The lives that it costs if an enemy of that kind and wave reaches the base now. */
int32_t removal_leak_lives(const struct board *board, int32_t kind, int32_t wave);

#endif
