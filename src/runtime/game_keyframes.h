/*
 * The keyframes of a one-player game: taken as it is played or replayed, and restored to resume it.
 * With the last go the events that a replay from the start would have gathered by then.
 */
#ifndef REDOUBT_RUNTIME_GAME_KEYFRAMES_H
#define REDOUBT_RUNTIME_GAME_KEYFRAMES_H

#include "match/keyframes.h"
#include "model/frame.h"

struct game_keyframes {
    struct keyframes list;
    struct frame whole_game; /* an observer that is never published, so it has the message log */
    size_t recorded_bytes;   /* of the match's recording, before the last keyframe's tick */
    int32_t written_tick;    /* of the last keyframe in the latest file */
    int32_t resumed_tick;    /* the owner may set it: no file is written before that tick */

    /* Borrowed: the log for achievements, which its owner keeps up, and the kinds that it has. */
    struct event_log *events;
    uint64_t event_kinds;
};

void game_keyframes_init(struct game_keyframes *keyframes, struct event_log *events,
                         uint64_t event_kinds);
void game_keyframes_free(struct game_keyframes *keyframes);

/* For the match's observer to call, once it has added to the log. */
void game_keyframes_notice(struct game_keyframes *keyframes, const struct match *match);

/*
 * Takes a playback that has only begun to record to the last keyframe of a `list` that was read
 * from a file, and gives `observer` what it would have seen by then. False if that is after `tick`,
 * or cannot be used; the playback must then be dropped, and all else is empty again.
 */
bool game_keyframes_restore(struct game_keyframes *keyframes, struct playback *playback,
                            int32_t tick, struct frame *observer);

/* Whether there are any, and the game is long enough for them to be kept. */
bool game_keyframes_are_due(const struct game_keyframes *keyframes, const struct match *match);

/* Appends their file, if they are due, and have changed since the last or `is_final`. */
void game_keyframes_write(struct game_keyframes *keyframes, const struct match *match,
                          bool is_final, struct buffer *out);

#endif
