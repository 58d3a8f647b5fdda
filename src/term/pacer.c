#include "term/pacer.h"

#include <string.h>

#include "base/integer.h"
#include "view/widgets/canvas.h"

enum {
    MS_PER_S = 1000,
    BUDGET_CELLS = CANVAS_MIN_COLUMNS * CANVAS_MIN_ROWS,
    BUDGET_FRAME_RATE = 20,
    KEY_GAP_MS = 15,
    BURST_MS = 300, /* the bucket's size: this much of the hard budget may go at once */
    KEY_BURST_MS = 3000,
    MOST_UNANSWERED_BYTES = 4000,
    MOST_UNASKED_BYTES = 60000,
    CONGESTION_MS = 2000,
};

static int64_t later(int64_t a_ms, int64_t b_ms)
{
    return a_ms > b_ms ? a_ms : b_ms;
}

/* Scales bytes to the 80 x 24 screen and the frame rate for which the budgets are stated. */
static int64_t budget_bytes(const struct pacer *pacer, int64_t bytes)
{
    return bytes * BUDGET_CELLS * BUDGET_FRAME_RATE / int_max(pacer->cells, BUDGET_CELLS) /
           int_max(pacer->frame_rate, BUDGET_FRAME_RATE);
}

static int64_t bytes_in_flight(const struct pacer *pacer)
{
    int64_t bytes = 0;
    for (int32_t i = 0; i < pacer->unanswered; i++) {
        bytes += pacer->unanswered_bytes[i];
    }
    return bytes;
}

static bool is_link_full(const struct pacer *pacer)
{
    return pacer->answers && (pacer->unanswered == PACER_MOST_UNANSWERED ||
                              budget_bytes(pacer, bytes_in_flight(pacer)) > MOST_UNANSWERED_BYTES);
}

static int64_t budget_ready_ms(const struct pacer *pacer)
{
    int32_t soft_ms =
        int_saturate(budget_bytes(pacer, pacer->sent_bytes) * MS_PER_S / PACER_SOFT_BYTES_PER_S);
    int32_t gap_ms =
        int_max(MS_PER_S / pacer->frame_rate, int_min(soft_ms, MS_PER_S / PACER_SOFT_FRAME_RATE));
    return later(pacer->sent_ms + gap_ms, pacer->drained_ms - BURST_MS);
}

int64_t pacer_ready_ms(const struct pacer *pacer, bool answers_key)
{
    int64_t ready_ms =
        answers_key ? later(pacer->sent_ms + KEY_GAP_MS, pacer->keys_drained_ms - KEY_BURST_MS)
                    : budget_ready_ms(pacer);
    int64_t lost_ms = pacer->heard_ms + PACER_ANSWER_TIMEOUT_MS + bytes_in_flight(pacer);
    return is_link_full(pacer) ? later(ready_ms, lost_ms) : ready_ms;
}

bool pacer_sent(struct pacer *pacer, int32_t bytes, bool answers_key, int64_t now_ms)
{
    /* One large frame is not congestion. Overflowing a bucket that was already half full is. */
    bool was_half_full = pacer->drained_ms - BURST_MS / 2 > now_ms;
    if (is_link_full(pacer)) {
        pacer->unanswered = 0; /* the answers have timed out */
    }
    pacer->sent_ms = now_ms;
    pacer->sent_bytes = bytes;
    int64_t *drained_ms = answers_key ? &pacer->keys_drained_ms : &pacer->drained_ms;
    *drained_ms =
        later(*drained_ms, now_ms) + budget_bytes(pacer, bytes) * MS_PER_S / PACER_HARD_BYTES_PER_S;

    bool asks = bytes > 0 && (pacer->answers || pacer->unanswered < PACER_OPENING_REQUESTS);
    pacer->unasked_bytes = int_min(int_add(pacer->unasked_bytes, bytes), MOST_UNASKED_BYTES);
    if (asks) {
        pacer->heard_ms = pacer->unanswered == 0 ? now_ms : pacer->heard_ms;
        pacer->unanswered_bytes[pacer->unanswered++] = int_max(bytes, pacer->unasked_bytes);
        pacer->unasked_bytes = 0;
    }
    if ((was_half_full && pacer->drained_ms - BURST_MS > now_ms) ||
        (pacer->unanswered > 1 && is_link_full(pacer))) {
        pacer->congested_until_ms = now_ms + CONGESTION_MS;
    }
    return asks;
}

void pacer_answered(struct pacer *pacer, int64_t now_ms)
{
    pacer->answers = true;
    pacer->heard_ms = now_ms;
    if (pacer->unanswered > 0) {
        pacer->unanswered--;
        memmove(pacer->unanswered_bytes, pacer->unanswered_bytes + 1,
                (size_t)pacer->unanswered * sizeof *pacer->unanswered_bytes);
    }
}

bool pacer_is_congested(const struct pacer *pacer, int64_t now_ms)
{
    return now_ms < pacer->congested_until_ms;
}
