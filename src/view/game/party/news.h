/* What the screen says about friends: lines of the log, and advice in the status row. */
#ifndef REDOUBT_VIEW_GAME_PARTY_NEWS_H
#define REDOUBT_VIEW_GAME_PARTY_NEWS_H

#include "view/game/state.h"

/* False if the event is not about friends, and so is left to the ordinary log. */
bool news_log_event(struct game_screen *screen, const struct timed_event *timed);

/* After a frame's events: logs the changes that have none, and notes what the player owns. */
void news_follow_frame(struct game_screen *screen);

/* Writes what most needs a co-op player's attention, on one line. False if nothing does. */
bool news_put_advice(const struct game_screen *screen, struct sheet *sheet);

/* "n votes for wave 3: 1 of 2 votes." Nothing if no wave can be called. */
void news_put_wave_votes(const struct game_screen *screen, struct sheet *sheet);

/* How a recorded match of several seats ended, as a sentence; empty until it has. */
struct display_text news_of_result(const struct game_screen *screen);

#endif
