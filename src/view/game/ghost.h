/* The ghost: what the hand would put down, shown before it does. */
#ifndef REDOUBT_VIEW_GAME_GHOST_H
#define REDOUBT_VIEW_GAME_GHOST_H

#include "view/game/state.h"

/* False with an empty hand, and over a building that the tool could not replace. */
bool ghost_is_shown(const struct game_screen *screen);

/*
 * The latest preview of the layout as it is, or NULL. For a moment after a key it is still that
 * of the cell before, which is calmer than showing none.
 */
const struct preview *ghost_preview(const struct game_screen *screen);

/* The weapon whose range is shown: the ghost's, or that of the tower under the cursor. */
bool ghost_weapon(const struct game_screen *screen, struct weapon *weapon);

/* The range and the open plots, which lie under effects and enemies. */
void ghost_draw_under(const struct game_screen *screen, struct canvas *canvas);

/* The ghost itself or the bare cursor, and commands that a host has yet to confirm. */
void ghost_draw_over(const struct game_screen *screen, struct canvas *canvas);

#endif
