/* The engine's own knowledge, laid over the board. */
#ifndef REDOUBT_VIEW_GAME_OVERLAYS_H
#define REDOUBT_VIEW_GAME_OVERLAYS_H

#include "view/common/display_text.h"
#include "view/game/state.h"

/* Draws the chosen overlay on the open cells, and returns the line that explains it. */
struct display_text overlay_draw(const struct game_screen *screen, struct canvas *canvas);

/* The figures that go with OVERLAY_ENGINE. */
void overlay_draw_engine(const struct game_screen *screen, struct sheet *sheet);

#endif
