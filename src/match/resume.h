/* Going on with a stored game. */
#ifndef REDOUBT_MATCH_RESUME_H
#define REDOUBT_MATCH_RESUME_H

#include "format/replay/replay.h"
#include "match/match.h"

/*
 * Plays a replay through all its lines up to `tick` (for a save, its `last_tick`), and returns
 * the match, recording and ready to go on: an end line is not carried over. NULL if the game
 * does not go as the file says. The match borrows the replay's content.
 *
 * `observer`, which may be NULL, sees the whole game go by and stays on the match.
 */
struct match *match_resume(const struct replay *replay, int32_t tick,
                           struct match_observer *observer, struct error *error);

#endif
