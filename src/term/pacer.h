/*
 * Flow control: decides when the next frame may go, so that a slow link drops frames and never
 * falls behind. It is told the time and does no input or output.
 *
 * The kernel and SSH buffer seconds of output without blocking, so there is a sliding window: each
 * frame is followed by a status request, and only a few may be unanswered. tmux answers for itself,
 * and some terminals never do, so a leaky bucket limits the bytes a second as well.
 */
#ifndef REDOUBT_TERM_PACER_H
#define REDOUBT_TERM_PACER_H

#include <stdbool.h>
#include <stdint.h>

enum {
    PACER_MOST_UNANSWERED = 4,
    PACER_ANSWER_TIMEOUT_MS = 3000, /* and 1 ms a byte, after which an answer is taken to be lost */
    PACER_OPENING_REQUESTS = 2, /* one that is answered at once, and one after the first frame */

    /* Budgets at 80 x 24 and up to 20 frames a second. They grow with either. */
    PACER_SOFT_BYTES_PER_S = 4000,  /* past this, the frame rate falls, but... */
    PACER_SOFT_FRAME_RATE = 11,     /* ...no lower than this */
    PACER_HARD_BYTES_PER_S = 15000, /* past this, it falls as far as it must */
};

/* Zeroed, with the first two fields then set, it lets a frame go at once. */
struct pacer {
    int32_t frame_rate;
    int32_t cells;

    int64_t sent_ms; /* of the last frame */
    int32_t sent_bytes;

    /*
     * When the leaky bucket, which drains at the hard budget, will be empty. Frames that answer a
     * key have a bucket of their own, so that a change of screen delays neither the next key nor
     * the game.
     */
    int64_t drained_ms;
    int64_t keys_drained_ms;

    int32_t unasked_bytes; /* sent since the last request, before any was answered */
    bool answers;          /* the terminal has answered at least once */
    int64_t heard_ms;      /* the last answer, or the last request made with none pending */
    int32_t unanswered_bytes[PACER_MOST_UNANSWERED]; /* oldest first */
    int32_t unanswered;
    int64_t congested_until_ms;
};

/* The earliest time for a frame. One that answers a key ignores the frame rate and soft budget. */
int64_t pacer_ready_ms(const struct pacer *pacer, bool answers_key);

/* Counts a frame, which may be empty. Returns whether a status request should follow it. */
bool pacer_sent(struct pacer *pacer, int32_t bytes, bool answers_key, int64_t now_ms);

void pacer_answered(struct pacer *pacer, int64_t now_ms);

/* Whether the link, rather than the frame rate, has lately held frames back. */
bool pacer_is_congested(const struct pacer *pacer, int64_t now_ms);

#endif
