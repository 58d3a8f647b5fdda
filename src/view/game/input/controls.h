/* What the actions do while no window is open: move, issue commands and set the pace. */
#ifndef REDOUBT_VIEW_GAME_INPUT_CONTROLS_H
#define REDOUBT_VIEW_GAME_INPUT_CONTROLS_H

#include "view/game/state.h"

/* Takes an action of `game_keymap`, or KEYMAP_NO_ACTION. False if it means nothing here. */
bool controls_act(struct game_screen *screen, int32_t action);

#endif
