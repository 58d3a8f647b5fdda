/* What keys and clicks do while no window is open: move, issue commands and set the pace. */
#ifndef REDOUBT_VIEW_GAME_INPUT_CONTROLS_H
#define REDOUBT_VIEW_GAME_INPUT_CONTROLS_H

#include "view/game/state.h"

/* False if the key means nothing. */
bool controls_press(struct game_screen *screen, struct key key);

/* Picks the open draft's choice at that position. A Block or a tile becomes the cursor's tool. */
void controls_pick(struct game_screen *screen, int32_t choice);

#endif
