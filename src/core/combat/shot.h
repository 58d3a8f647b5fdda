/* Each tower's one shot, round its cycle: ready, active, resetting. */
#ifndef REDOUBT_CORE_COMBAT_SHOT_H
#define REDOUBT_CORE_COMBAT_SHOT_H

#include "core/state/board.h"

/* Takes back what an active shot has promised, because it lands or its tower goes. */
void shot_withdraw(struct board *board, struct shot *shot);

/* Towers act in order of id. */
void shots_step(struct board *board);

#endif
