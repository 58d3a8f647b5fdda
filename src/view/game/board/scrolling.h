/* Which part of a large board is in view: it follows the cursor, or for a watcher the fight. */
#ifndef REDOUBT_VIEW_GAME_BOARD_SCROLLING_H
#define REDOUBT_VIEW_GAME_BOARD_SCROLLING_H

#include "view/game/state.h"

/* Fits the viewport to the layout, for a board of `size` cells. It may move a watcher's cursor. */
void scrolling_update(struct game_screen *screen, struct point size);

#endif
