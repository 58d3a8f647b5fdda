/* The panel beside the board: what is coming, what can be built, and what the cursor is on. */
#ifndef REDOUBT_VIEW_GAME_PANEL_H
#define REDOUBT_VIEW_GAME_PANEL_H

#include "view/game/state.h"

void panel_draw(struct game_screen *screen, struct canvas *canvas);

#endif
