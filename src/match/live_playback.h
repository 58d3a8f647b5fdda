/*
 * Replays a solo game from its feed while the recording still grows. It keeps a jitter buffer of a
 * few ticks, so that it moves evenly though the feed comes in bursts. It has no clock: its owner
 * calls live_playback_advance() TICKS_PER_SECOND times a second.
 *
 * A live playback is for one generation of the feed, and trusts none of it. After an error it can
 * only be looked at and freed.
 */
#ifndef REDOUBT_MATCH_LIVE_PLAYBACK_H
#define REDOUBT_MATCH_LIVE_PLAYBACK_H

#include "match/playback.h"
#include "model/server/hall.h"

struct live_playback {
    struct buffer header; /* a copy, since the feed's bytes move as they grow */
    struct replay replay;
    struct playback playback; /* the owner may observe its match */
    int32_t generation;

    size_t read_bytes; /* of the recording */
    int32_t read_lines;
    struct entry next; /* read, and not yet due */
    bool has_next;

    int32_t speed_pct;  /* the player's, when last not paused */
    int32_t credit_pct; /* of a tick, left over from the last call */
    bool is_buffering;
};

/* Whether the feed has a position and a whole header. */
bool live_playback_can_start(const struct feed *feed);

/* At tick 0. NULL if the header is not that of a solo game's recording. */
struct live_playback *live_playback_new(const struct feed *feed, struct error *error);
void live_playback_free(struct live_playback *live);

/* False once the feed has gone on to another generation. The calls below then do nothing. */
bool live_playback_is_current(const struct live_playback *live, const struct feed *feed);

/* How many ticks the player is known to be ahead. */
int32_t live_playback_backlog_ticks(const struct live_playback *live, const struct feed *feed);

/* Whether that is too many for live_playback_advance() to make up. */
bool live_playback_is_far_behind(const struct live_playback *live, const struct feed *feed);

/* Runs all but the jitter buffer at once. False for a bad line, a divergence or PROGRESS_STOPPED.
 */
bool live_playback_catch_up(struct live_playback *live, const struct feed *feed,
                            const struct progress *progress, struct error *error);

/* Runs the ticks that are due at the player's speed. False for a bad line or a divergence. */
bool live_playback_advance(struct live_playback *live, const struct feed *feed,
                           struct error *error);

/* Whether live_playback_advance() would do nothing until the feed changes. */
bool live_playback_is_idle(const struct live_playback *live, const struct feed *feed);

#endif
