/* From a paused game into the lab. */
#ifndef REDOUBT_APP_INTERACTIVE_BOARD_LAB_H
#define REDOUBT_APP_INTERACTIVE_BOARD_LAB_H

#include "app/interactive/player.h"
#include "core/state/board.h"

/* Shows the board as its walkers see it, with each of them marked, until the player leaves. */
void board_lab_visit(const struct player *player, const struct board *board);

#endif
