/* The words and the controls that a live solo game adds to the game screen. */
#ifndef REDOUBT_VIEW_REPLAY_LIVE_BAR_H
#define REDOUBT_VIEW_REPLAY_LIVE_BAR_H

#include "model/server/hall.h"
#include "view/common/display_text.h"
#include "view/replay/live_chat.h"

/* What a player is doing, for the hall: "Maze, wave 12, 18 lives". */
struct display_text live_activity(const struct board *board, bool is_daily);

/* Over a watcher's game screen that has just been drawn: whose game it is, its state, and keys. */
void live_bar_draw(const struct feed *feed, const struct live_chat *chat,
                   const struct game_screen *screen, struct canvas *canvas);

/* The whole screen, until there is a game to show. */
void live_waiting_draw(const struct feed *feed, const char *name, const struct settings *settings,
                       struct canvas *canvas);

#endif
