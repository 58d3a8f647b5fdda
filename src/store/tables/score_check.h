/*
 * Verifies a one-player game before it ranks, by playing its recording afresh. It follows the
 * recording from save to save, so that at the end only the last wave is left to play.
 */
#ifndef REDOUBT_STORE_TABLES_SCORE_CHECK_H
#define REDOUBT_STORE_TABLES_SCORE_CHECK_H

#include "match/live_playback.h"
#include "model/summary.h"

/* Zeroed, it is at the start. */
struct score_check {
    struct live_playback *live;
    struct error fault; /* empty until something does not hold */
};

/* Plays what is new in a recording that only grows, and stops early once `limit_ms` have passed. */
void score_check_follow(struct score_check *check, const struct buffer *recording,
                        int64_t limit_ms);

/* Plays the rest. True if all its lines hold, it has an end, and it gives that very result. */
bool score_check_confirm(struct score_check *check, const struct buffer *recording,
                         const struct summary *result, struct error *error);

void score_check_free(struct score_check *check);

#endif
