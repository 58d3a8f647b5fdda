#include "term/pacer.h"

#include "support/harness.h"

enum {
    START_MS = 100000,
    RUN_S = 60,
    MAX_FRAMES = RUN_S * 100,
};

struct link {
    int bytes_per_s;
    int round_trip_ms; /* negative if the terminal never answers */
};

struct outcome {
    int frames_per_s;
    int bytes_per_s;
    int worst_lag_ms;
    bool congested;
};

/* A screen that always has another frame of this size, over a link that queues without limit. */
static struct outcome play(int frame_bytes, struct link link)
{
    static int64_t answers_ms[MAX_FRAMES];
    struct pacer pacer = {.frame_rate = 20, .cells = 80 * 24};
    struct outcome outcome = {0};
    int frames = 0;
    int asked = 0;
    int answered = 0;
    int64_t free_ms = 0;
    for (int64_t now_ms = START_MS; now_ms < START_MS + RUN_S * 1000; now_ms++) {
        while (link.round_trip_ms >= 0 && answered < asked && answers_ms[answered] <= now_ms) {
            pacer_answered(&pacer, now_ms);
            answered++;
        }
        if (now_ms >= pacer_ready_ms(&pacer, false)) {
            free_ms = (free_ms > now_ms ? free_ms : now_ms) + frame_bytes * 1000 / link.bytes_per_s;
            int lag_ms = (int)(free_ms - now_ms) + link.round_trip_ms / 2;
            outcome.worst_lag_ms = lag_ms > outcome.worst_lag_ms ? lag_ms : outcome.worst_lag_ms;
            frames++;
            if (pacer_sent(&pacer, frame_bytes, false, now_ms)) {
                answers_ms[asked++] = free_ms + link.round_trip_ms;
            }
            outcome.congested = pacer_is_congested(&pacer, now_ms);
        }
    }
    ck_assert(link.round_trip_ms >= 0 || asked == PACER_OPENING_REQUESTS);
    outcome.frames_per_s = frames / RUN_S;
    outcome.bytes_per_s = frames * frame_bytes / RUN_S;
    return outcome;
}

static const struct link fast = {10000000, 2};

TEST(light_frames_go_at_the_full_rate)
{
    struct outcome outcome = play(150, fast);
    ck_assert_int_eq(outcome.frames_per_s, 20);
    ck_assert(!outcome.congested);
    ck_assert_int_eq(play(150, (struct link){10000000, 150}).frames_per_s, 20);
}

TEST(heavier_frames_lower_the_rate_and_keep_their_effects)
{
    struct outcome outcome = play(900, fast);
    ck_assert_int_eq(outcome.frames_per_s, PACER_SOFT_FRAME_RATE);
    ck_assert(!outcome.congested);
}

TEST_EACH(the_budget_holds_whether_or_not_the_terminal_answers, 2)
{
    struct outcome outcome = play(3000, (struct link){10000000, row == 0 ? 2 : -1});
    ck_assert_int_le(outcome.bytes_per_s, PACER_HARD_BYTES_PER_S * 101 / 100);
    ck_assert_int_ge(outcome.bytes_per_s, PACER_HARD_BYTES_PER_S * 95 / 100);
    ck_assert(outcome.congested);
}

TEST(a_link_thinner_than_the_budget_never_falls_behind)
{
    struct outcome outcome = play(1000, (struct link){8000, 100});
    ck_assert_int_le(outcome.worst_lag_ms, 500);
    ck_assert_int_ge(outcome.bytes_per_s, 7500);
    ck_assert(outcome.congested);
}

TEST(a_frame_that_takes_seconds_to_arrive_is_waited_for)
{
    struct pacer pacer = {.frame_rate = 20, .cells = 80 * 24};
    pacer_answered(&pacer, START_MS);
    pacer_sent(&pacer, 12000, true, START_MS);
    ck_assert_int_gt(pacer_ready_ms(&pacer, false), START_MS + 12000);
}

TEST(lost_answers_stop_frames_only_for_a_while)
{
    struct pacer pacer = {.frame_rate = 20, .cells = 80 * 24};
    pacer_answered(&pacer, START_MS);
    for (int i = 0; i < PACER_MOST_UNANSWERED; i++) {
        ck_assert(pacer_sent(&pacer, 10, false, START_MS + i * 50));
    }
    int64_t ready_ms = pacer_ready_ms(&pacer, true);
    ck_assert_int_eq(ready_ms, START_MS + PACER_ANSWER_TIMEOUT_MS + PACER_MOST_UNANSWERED * 10);
    pacer_sent(&pacer, 10, false, ready_ms);
    ck_assert_int_eq(pacer_ready_ms(&pacer, false), ready_ms + 50);
}

TEST(a_key_is_answered_sooner_and_an_empty_frame_asks_nothing)
{
    struct pacer pacer = {.frame_rate = 2, .cells = 80 * 24};
    ck_assert(!pacer_sent(&pacer, 0, false, START_MS));
    ck_assert_int_eq(pacer_ready_ms(&pacer, false), START_MS + 500);
    ck_assert_int_lt(pacer_ready_ms(&pacer, true), START_MS + 20);
}

TEST(a_change_of_screen_holds_up_nothing_but_a_held_key_is_still_budgeted)
{
    struct pacer pacer = {.frame_rate = 20, .cells = 80 * 24};
    pacer_sent(&pacer, 10000, true, START_MS);
    ck_assert_int_lt(pacer_ready_ms(&pacer, true), START_MS + 20);
    ck_assert_int_lt(pacer_ready_ms(&pacer, false), START_MS + 100);

    int64_t now_ms = START_MS;
    for (int i = 0; i < 100; i++) {
        now_ms = pacer_ready_ms(&pacer, true);
        pacer_sent(&pacer, PACER_HARD_BYTES_PER_S, true, now_ms);
    }
    ck_assert_int_gt(now_ms, START_MS + 95 * 1000);
}
