/* From a paused game into the lab. */
#ifndef REDOUBT_UI_LAB_BOARD_LAB_H
#define REDOUBT_UI_LAB_BOARD_LAB_H

#include "core/state/board.h"
#include "ui/ui.h"

/* Shows the board as its walkers see it, with each of them marked, until the player leaves. */
void board_lab_visit(const struct app *app, const struct board *board);

#endif
