/*
 * Keyframes: a match and its histories at some ticks of its recording, from which it can be played
 * on without playing what came before. Those of a long game are kept in a file, which is only a
 * cache: it is tied to one build and to the text of the recording, and no check of a game reads it.
 */
#ifndef REDOUBT_MATCH_KEYFRAMES_H
#define REDOUBT_MATCH_KEYFRAMES_H

#include "match/playback.h"
#include "model/history.h"

enum {
    KEYFRAMES_MAX_IN_FILE = 64,
    KEYFRAMES_MAX_FILE_BYTES = 32 << 20,
};

/* It is taken after its tick has run, and before any line of that tick, such as its checkpoint. */
struct keyframe {
    int32_t tick;
    int32_t waves[MAX_SEATS];
    struct buffer state;
    struct playback_position position; /* for its taker or keyframes_locate() to set */
    bool is_from_file;
};

/* In order of tick. Zeroed but for its spacing, it is empty. */
struct keyframes {
    struct keyframe *items;
    int32_t count;
    int32_t capacity;
    int32_t spacing_ticks; /* thinning keeps its multiples, and the last keyframe */
    size_t used_bytes;

    /* The rest is for the file, and goes with the last keyframe. */
    size_t text_bytes;    /* of the recording, up to the first line of that tick */
    struct buffer events; /* what a game alone needs besides to be resumed; or empty */
};

void keyframes_free(struct keyframes *keyframes);

/* Whether so many ticks of a game take long enough to play that a file should spare them. */
bool keyframes_are_worth_keeping(const struct setup *setup, int32_t ticks);

/* 0 if there are none. */
int32_t keyframes_last_tick(const struct keyframes *keyframes);

/* The index of the last that is at or before a tick, or NONE. */
int32_t keyframes_find(const struct keyframes *keyframes, int32_t tick);

/* Takes one at a tick that has none. There is a history for each board. */
struct keyframe *keyframes_add(struct keyframes *keyframes, const struct match *match,
                               const struct game_history histories[]);

/* Moves all of `from`, with its events. All of them come after the last that `to` has. */
void keyframes_merge(struct keyframes *to, struct keyframes *from);

void keyframes_remove(struct keyframes *keyframes, int32_t index);

/* Doubles the spacing until they fit, or as few are left as may be. */
void keyframes_thin(struct keyframes *keyframes, int32_t max_count, size_t max_bytes);

/*
 * Takes a playback to a keyframe. False if one from a file is unsound, or is not what the
 * recording's checkpoint says; the match and the histories must then be restored again, or dropped.
 */
bool keyframe_restore(const struct keyframe *keyframe, struct playback *playback,
                      struct game_history histories[]);

/* Whether a replay holds all that its game depends on, as a file of keyframes needs. */
bool keyframes_suit(const struct replay *replay);

/* Appends a file for a recording's text, in which every line up to the last keyframe has held. */
void keyframes_write(const struct keyframes *keyframes, const char *text, uint64_t build,
                     struct buffer *out);

/*
 * Fills an empty list. False, leaving it empty, if the file is damaged, or is of another build or
 * text. Any bytes are safe to try.
 */
bool keyframes_read(struct keyframes *keyframes, struct source file, const struct replay *replay,
                    uint64_t build);

/*
 * Sets each one's position in a replay, and `text_bytes`. False if a checkpoint is missing, or if
 * the last is from a file and other lines precede it than did. A match that has only begun to
 * record, unless it is NULL, records the lines before the last as if it had played them.
 */
bool keyframes_locate(struct keyframes *keyframes, const struct replay *replay,
                      struct match *match);

#endif
