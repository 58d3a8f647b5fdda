/* The menu's way into the replay viewer. */
#ifndef REDOUBT_APP_INTERACTIVE_WATCH_H
#define REDOUBT_APP_INTERACTIVE_WATCH_H

#include "app/interactive/player.h"
#include "format/replay.h"

/* From the beginning, on an open terminal. */
bool watch_replay(const struct player *player, const struct replay *replay, struct error *error);

#endif
