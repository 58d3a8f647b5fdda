/* What a game should sound like: which of its events get a cue, and how tense the music is. */
#ifndef REDOUBT_SOUND_CUES_H
#define REDOUBT_SOUND_CUES_H

#include "model/frame.h"
#include "model/sound_bank.h"

enum {
    /* Shots and kills take turns: one of them at most in this time, whatever the game's speed. */
    CUES_COMBAT_GAP_MS = 125,
};

struct placed_cue {
    int32_t cue;     /* an index in the bank */
    int32_t pan_pct; /* -100 at the board's left edge, 100 at its right */
};

/* When each cue may next be played. Zeroed, all may. */
struct cue_limiter {
    int64_t ready_ms[MAX_CUES];
    int64_t combat_ready_ms;
};

/* Whether the cue may be played now. If so, it is counted as played. */
bool cues_admit(struct cue_limiter *limiter, const struct sound_bank *bank, int32_t cue,
                int64_t now_ms);

/*
 * Returns how many cues the limiter admits for a frame's events. None comes twice. In co-op, what
 * friends build, sell and draft is silent.
 */
int32_t cues_choose(struct cue_limiter *limiter, const struct sound_bank *bank,
                    const struct frame *frame, int32_t seat, int64_t now_ms,
                    struct placed_cue out[MAX_CUES]);

/* From 0 to MAX_DANGER. */
int32_t cues_danger(const struct frame *frame);

#endif
