/*
 * Draws the board, one layer over another: the scenery; then an overlay, or else flight lines,
 * range and animations; then workers and enemies, with the marks of announced moves; captains; the
 * ghost or the cursor; and last any banner. The ghost is the outline of what the cursor's tool
 * would place.
 */
#ifndef REDOUBT_VIEW_GAME_BOARD_DRAWING_H
#define REDOUBT_VIEW_GAME_BOARD_DRAWING_H

#include "view/game/state.h"

/* Draws every layer. Returns the overlay's caption, which is empty if there is no overlay. */
struct display_text board_draw(struct game_screen *screen, struct canvas *canvas);

/* The layers that have a file of their own. The first returns the caption. */
struct display_text board_draw_overlay(const struct game_screen *screen, struct canvas *canvas);
void board_draw_range(const struct game_screen *screen, struct canvas *canvas);
void board_draw_ghost(const struct game_screen *screen, struct canvas *canvas);

#endif
