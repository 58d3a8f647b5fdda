/* The horde: a board kept full of enemies against a ready-made defence, as a load test. */
#ifndef REDOUBT_CORE_WAVES_HORDE_H
#define REDOUBT_CORE_WAVES_HORDE_H

#include "core/state/board.h"

/* Builds the defence, and spreads the first enemies along the routes. */
void horde_start(struct board *board);

/* Replaces those who died or leaked. */
void horde_top_up(struct board *board);

#endif
