#include "match/medal_judge.h"

#include <assert.h>
#include <string.h>

#include "base/memory.h"
#include "core/game.h"
#include "expect/expectation.h"
#include "expect/lint.h"
#include "json/parse.h"

void medal_judge_init(struct medal_judge *judge, const struct level *level,
                      const struct content *content)
{
    *judge = (struct medal_judge){0};
    for (int32_t i = 0; level != NULL && i < level->medal_count; i++) {
        const char *text = level->medals[i].expectation;
        struct error error;
        struct json *expectation = json_parse((struct source){"medal", text, strlen(text)}, &error);
        bool was_checked = expectation != NULL &&
                           expectation_lint(expectation, content, &judge->event_kinds, &error);
        assert(was_checked);
        judge->expectations[judge->count++] = expectation;
    }
}

void medal_judge_free(struct medal_judge *judge)
{
    for (int32_t i = 0; i < judge->count; i++) {
        json_free(judge->expectations[i]);
    }
    event_log_free(&judge->log);
}

/* A question that turns out to make no sense earns nothing. */
static bool holds(const struct json *expectation, const struct state_node *state)
{
    struct buffer misses = {0};
    struct error ignored;
    bool is_met = expectation_check(expectation, state, &misses, &ignored) && misses.length == 0;
    buffer_free(&misses);
    return is_met;
}

void medal_judge_notice(struct medal_judge *judge, struct board *board)
{
    if (board->state.medals != 0) {
        return;
    }
    event_log_add(&judge->log, board, judge->event_kinds);
    if (board->state.outcome != OUTCOME_WON) {
        return;
    }
    struct state_node state = state_node_of_state(board, &judge->log);
    uint32_t medals = 1;
    for (int32_t i = 0; i < judge->count; i++) {
        medals |= (uint32_t)holds(judge->expectations[i], &state) << (i + 1);
    }
    state_node_free(&state);
    game_award_medals(board, medals);
}
