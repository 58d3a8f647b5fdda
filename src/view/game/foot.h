/* The three rows under the board: what to do next, the latest news, and the keys that apply. */
#ifndef REDOUBT_VIEW_GAME_FOOT_H
#define REDOUBT_VIEW_GAME_FOOT_H

#include "view/game/state.h"

void foot_draw(struct game_screen *screen, struct canvas *canvas, const char *overlay_caption);

#endif
