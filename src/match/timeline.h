/*
 * Seeking in a replay. Keyframes (snapshots of the match) are stored as it is first played through,
 * so that going to any tick seen before costs one restore and a few seconds of game.
 */
#ifndef REDOUBT_MATCH_TIMELINE_H
#define REDOUBT_MATCH_TIMELINE_H

#include "match/keyframes.h"

/* Its match is always at a tick whose lines have all been followed. */
struct timeline {
    struct playback playback;
    struct game_history *histories; /* by seat, as of that tick */
    int32_t mismatch_tick;          /* where the game first left what the file says, or NONE */

    /* When the keyframes outgrow this, every other one is dropped. The owner may lower it. */
    size_t budget_bytes;
    struct keyframes keyframes; /* one for each multiple of the spacing reached so far */
    int32_t adopted_tick;       /* of the last that came from a file, or 0 */
    int32_t new_ticks;          /* that it has played to take those of its own */
    struct match_observer history_observer;
};

/* At tick 0. It borrows the replay. */
struct timeline *timeline_new(const struct replay *replay);
void timeline_free(struct timeline *timeline);

/* Takes over what keyframes_read() gave, before any seek. Any that prove unsound are dropped. */
void timeline_adopt(struct timeline *timeline, struct keyframes *keyframes);

/*
 * Whether it has taken enough keyframes of its own, with no mismatch, for them to be kept. If so it
 * thins them all for a file, and may then only be freed.
 */
bool timeline_prepare_file(struct timeline *timeline);

/*
 * Goes to a tick, or the nearest that the replay has. Observers see only the ticks that are run.
 * `progress`, unless it is NULL, may stop it short.
 */
void timeline_seek(struct timeline *timeline, int32_t tick, const struct progress *progress);

/* Goes to the tick at which a seat's wave was called; to the end, if it never was. */
void timeline_seek_wave(struct timeline *timeline, int32_t seat, int32_t wave,
                        const struct progress *progress);

#endif
