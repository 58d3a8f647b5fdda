/*
 * The part of the versus screen for a match in play: which board is on show, what surrounds it, and
 * the keys and windows over it. Only screen.c calls it.
 */
#ifndef REDOUBT_VIEW_VERSUS_PLAY_H
#define REDOUBT_VIEW_VERSUS_PLAY_H

#include "view/versus/state.h"

/* The game screen of the board on show, or NULL if that is a rival's or has not come. */
struct game_screen *versus_play_shown_game(const struct versus_screen *screen);

/* The shared board of co-op; otherwise NULL. */
const struct board *versus_play_party_board(const struct versus_screen *screen);

struct focus_change versus_play_refresh(struct versus_screen *screen);
struct focus versus_play_focus(const struct versus_screen *screen);

/* Whether a window has the keys, so that none of them opens the chat. */
bool versus_play_has_window(const struct versus_screen *screen);

/* For any other key. It may ask to leave or to resign. */
enum versus_request_kind versus_play_press(struct versus_screen *screen, struct key key);

/* Returns the row of hints. */
struct box versus_play_draw(struct versus_screen *screen, struct canvas *canvas);

#endif
