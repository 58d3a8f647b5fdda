#include "runtime/game_summary.h"

#include "base/integer.h"
#include "base/text.h"
#include "core/game.h"
#include "sys/clock.h"

void game_summarize_setup(struct summary *summary, const struct setup *setup)
{
    text_format(summary->mode, sizeof summary->mode, "%s%s", mode_names[setup->mode],
                setup->seats.count > 1 ? " match" : "");
    text_copy(summary->difficulty, sizeof summary->difficulty, difficulty_names[setup->difficulty]);
    summary->seed = setup->seed;
    summary->endless = setup->endless;
    summary->played_seconds = clock_wall_seconds();
}

void game_summarize(struct summary *summary, const struct board *board)
{
    game_summarize_setup(summary, board->setup);
    bool was_stopped = board->ruleset.has_rivals && board->state.outcome == OUTCOME_PLAYING;
    text_copy(summary->outcome, sizeof summary->outcome,
              was_stopped ? "quit" : outcome_names[board->state.outcome]);
    summary->wave = board->state.waves.number;
    summary->lives = board_lives(board);
    summary->ticks = board->state.tick;
    summary->score = int_max(int_saturate(game_score(board)), 0);
}
