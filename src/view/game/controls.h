/* What each key does while the board has the keys. */
#ifndef REDOUBT_VIEW_GAME_CONTROLS_H
#define REDOUBT_VIEW_GAME_CONTROLS_H

#include "view/game/state.h"

/* False if the key means nothing. */
bool controls_press(struct game_screen *screen, struct key key);

#endif
