/* The tick's walk: everyone advances, some cross into a new cell, and that may hurt. */
#ifndef REDOUBT_CORE_COMBAT_MOVEMENT_H
#define REDOUBT_CORE_COMBAT_MOVEMENT_H

#include "core/state/board.h"

void movement_step(struct board *board);

#endif
