/* What the mouse does while no window is open. */
#ifndef REDOUBT_VIEW_GAME_INPUT_MOUSE_H
#define REDOUBT_VIEW_GAME_INPUT_MOUSE_H

#include "view/game/state.h"

/* For a click, a drag, a release or a hover. False if it means nothing. */
bool mouse_press(struct game_screen *screen, struct key key);

/* Whether the key is a right click that sends the captain, and so is for mouse_press() too. */
bool mouse_walks(const struct game_screen *screen, struct key key);

#endif
