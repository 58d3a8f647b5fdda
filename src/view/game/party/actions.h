/* What the keys of co-op do while no window is open. */
#ifndef REDOUBT_VIEW_GAME_PARTY_ACTIONS_H
#define REDOUBT_VIEW_GAME_PARTY_ACTIONS_H

#include "view/game/state.h"

/* Sends the captain to the cursor; or beside it, if a friend or a chest lies there. */
void party_walk_to_cursor(struct game_screen *screen);

void party_point_at_cursor(struct game_screen *screen);

/* Moves the cursor through the alerts, from the newest, and then to the seat's own captain. */
void party_find_next(struct game_screen *screen);

void party_toggle_selling(struct game_screen *screen);
void party_open_commanders(struct game_screen *screen);
void party_vote_for_wave(struct game_screen *screen);

/* For a pause, or during one for going on. A second press withdraws the vote. */
void party_vote_for_pause(struct game_screen *screen);

#endif
