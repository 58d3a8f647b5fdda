#include "match/trial.h"

#include "bot/bot.h"
#include "core/build/routes.h"
#include "core/game.h"
#include "match/match.h"
#include "model/history.h"

enum {
    /* A bot that never calls a wave would otherwise wait for a whole day of game time. */
    TRIAL_MAX_TICKS = 3 * 60 * 60 * TICKS_PER_SECOND,
};

/* `lives` is how many the board had before its latest step. */
static void count_leaks(const struct board *board, int32_t lives, struct trial_result *result)
{
    result->wave = board->state.waves.number;
    for (int32_t i = 0; i < board->event_count; i++) {
        struct event event = history_limit_leak(board->events[i], &lives);
        if (event.kind == EVENT_LEAK && event.wave >= 1 && event.wave <= MAX_LISTED_WAVES) {
            result->wave_lives[event.wave - 1] += event.amount;
            result->wave = board->state.outcome == OUTCOME_LOST ? event.wave : result->wave;
        }
    }
}

static void describe_end(const struct board *board, struct trial_result *result)
{
    int32_t *figures = result->figures;

    result->outcome = board->state.outcome;
    result->medals = board->state.medals;
    result->ticks = board->state.tick;
    result->lives = board_lives(board);
    figures[MEDAL_LEAKS] = board->state.leaks;
    figures[MEDAL_LIVES] = board_lives(board);
    figures[MEDAL_TOWERS] = board->towers.count;
    figures[MEDAL_SPENT] = board->state.spent_gold;
    figures[MEDAL_GOLD] = board_purse(board, 0)->amounts[GOLD];
    figures[MEDAL_ROUTE] = routes_shortest_steps(board);
    figures[MEDAL_SECONDS] = (board->state.tick + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
    figures[MEDAL_SCORE] = int_saturate(game_score(board));
}

bool trial_run(const struct setup *setup, const struct content *content, const char *bot,
               const struct progress *progress, struct trial_result *result, struct error *error)
{
    struct player player;

    if (!bot_take_seat(&player, 0, bot, setup->seed * MAX_SEATS, content, error)) {
        return false;
    }
    struct match *match = match_new(setup, content);
    const struct board *board = match_board(match, 0);
    bool goes_on = true;

    *result = (struct trial_result){0};
    while (goes_on && !match_is_over(match) && match->tick < TRIAL_MAX_TICKS) {
        while (match_poll(match, &player, 1) > 0) {
        }
        int32_t lives = board_lives(board);
        match_step(match);
        count_leaks(board, lives, result);
        goes_on = progress_report(progress, "waves", result->wave, board->ruleset.last_wave);
    }
    describe_end(board, result);
    player_free(&player);
    match_free(match);
    return goes_on || error_set(error, PROGRESS_STOPPED);
}
