#include "store/tables/score_check.h"

#include <inttypes.h>
#include <string.h>

#include "store/game_list.h"
#include "sys/clock.h"

/* It goes from line to line, and so never passes a tick at which a later line may yet come. */
static void follow_until(struct score_check *check, const struct buffer *recording,
                         int64_t deadline_ms)
{
    struct feed feed = {.state = FEED_ENDED, .recording = *recording};
    if (check->live == NULL && live_playback_can_start(&feed)) {
        check->live = live_playback_new(&feed, &check->fault);
    }
    struct live_playback *live = check->live;
    while (live != NULL && check->fault.text[0] == '\0' &&
           live_playback_catch_up(live, &feed, NULL, &check->fault) && live->has_next &&
           clock_now_ms() < deadline_ms) {
        feed.position.tick = live->next.tick;
    }
}

void score_check_follow(struct score_check *check, const struct buffer *recording, int64_t limit_ms)
{
    follow_until(check, recording, clock_now_ms() + limit_ms);
}

/* All that chooses its table, and its place there. */
static bool is_same_result(const struct summary *a, const struct summary *b)
{
    return a->score == b->score && a->ticks == b->ticks && a->wave == b->wave &&
           a->seed == b->seed && a->rules == b->rules && a->rank == b->rank &&
           a->endless == b->endless && a->day == b->day && strcmp(a->mode, b->mode) == 0 &&
           strcmp(a->outcome, b->outcome) == 0 && strcmp(a->commander, b->commander) == 0 &&
           strcmp(a->difficulty, b->difficulty) == 0;
}

bool score_check_confirm(struct score_check *check, const struct buffer *recording,
                         const struct summary *result, struct error *error)
{
    follow_until(check, recording, INT64_MAX);
    if (check->fault.text[0] != '\0') {
        *error = check->fault;
        return false;
    }
    if (check->live == NULL || !replay_is_complete(&check->live->replay)) {
        return error_set(error, "the recording has no end");
    }
    struct summary replayed = *result;
    game_summarize(&replayed, match_board(check->live->playback.match, 0));
    return is_same_result(&replayed, result) ||
           error_set(error, "the recording gives another result, with a score of %" PRId32,
                     replayed.score);
}

void score_check_free(struct score_check *check)
{
    if (check->live != NULL) {
        live_playback_free(check->live);
    }
    *check = (struct score_check){0};
}
