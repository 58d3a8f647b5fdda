/*
 * Moves every enemy for one tick, and triggers the traps and thorns of the cells that they enter.
 */
#ifndef REDOUBT_CORE_COMBAT_MOVEMENT_H
#define REDOUBT_CORE_COMBAT_MOVEMENT_H

#include "core/state/board.h"

void movement_step(struct board *board);

#endif
