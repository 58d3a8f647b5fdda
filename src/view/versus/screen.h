/*
 * A match from its lobby to its result, as a state machine: the client's status and keys in,
 * requests and a picture out. While the player has a board it wraps the game screen, whose requests
 * its owner serves as usual.
 */
#ifndef REDOUBT_VIEW_VERSUS_SCREEN_H
#define REDOUBT_VIEW_VERSUS_SCREEN_H

#include "view/versus/state.h"

/* It must not move afterwards. `watched` may be NONE. */
void versus_screen_init(struct versus_screen *screen, struct match_view match_view,
                        int32_t watched);

/* Before a rematch: forgets the game and its screens, but not a commander or a half-typed line. */
void versus_screen_restart(struct versus_screen *screen);

/* After each change to `match_view` or to a game screen. Returns what to tell the key guard. */
struct focus_change versus_screen_refresh(struct versus_screen *screen);

/* The teammate whose whole board is to be shown, or NONE. */
int32_t versus_screen_friend(const struct versus_screen *screen);

struct focus versus_screen_focus(const struct versus_screen *screen);
struct versus_request versus_screen_press(struct versus_screen *screen, struct key key);

void versus_screen_draw(struct versus_screen *screen, struct canvas *canvas);

#endif
