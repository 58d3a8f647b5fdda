/* The board, in layers: ground, overlay, range, effects, workers, enemies, ghost. */
#ifndef REDOUBT_VIEW_GAME_BOARD_PICTURE_H
#define REDOUBT_VIEW_GAME_BOARD_PICTURE_H

#include "view/common/words.h"
#include "view/game/state.h"

/* Returns the overlay's caption, which is empty if there is none. */
struct words board_picture_draw(const struct game_screen *screen, struct canvas *canvas);

#endif
