/* The first row: the wave, the purse and the pace. */
#ifndef REDOUBT_VIEW_GAME_TOP_BAR_H
#define REDOUBT_VIEW_GAME_TOP_BAR_H

#include "view/game/state.h"

void top_bar_draw(const struct game_screen *screen, struct canvas *canvas);

#endif
