/* The board, in layers: ground, overlay, range, effects, workers, enemies, ghost. */
#ifndef REDOUBT_VIEW_GAME_BOARD_PICTURE_H
#define REDOUBT_VIEW_GAME_BOARD_PICTURE_H

#include "view/common/display_text.h"
#include "view/game/state.h"

/* Returns the overlay's caption, which is empty if there is none. */
struct display_text board_picture_draw(const struct game_screen *screen, struct canvas *canvas);

#endif
