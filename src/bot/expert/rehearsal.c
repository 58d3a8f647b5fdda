#include "bot/expert/rehearsal.h"

#include "core/game.h"

enum {
    /* The sum over its ticks of the enemies and towers on the board. */
    MAX_WORK = 250000,
};

struct board *rehearsal_copy(struct board *copy, const struct board *board)
{
    copy = board_copy(copy, board);
    copy->state.draft_random = random_stream(0, STREAM_DRAFTS);
    copy->state.behaviour_random = random_stream(0, STREAM_BEHAVIOUR);
    copy->state.horde_random = random_stream(0, STREAM_HORDE);
    return copy;
}

int32_t rehearsal_play(struct board *copy, int32_t enough)
{
    int32_t lost = 0;
    int32_t work = 0;

    copy->ruleset.last_wave = copy->state.waves.number;
    copy->ruleset.bane_every = 0;
    copy->ruleset.has_rivals = false;
    while (copy->state.waves.open_count > 0 && lost < enough && !game_is_over(copy)) {
        int32_t lives = board_lives(copy);
        game_step(copy);
        lost += int_max(lives - board_lives(copy), 0);
        work += 1 + copy->enemies.pool.active + copy->towers.count;
        lost = work > MAX_WORK ? enough : lost;
    }
    return copy->state.outcome == OUTCOME_LOST ? enough : int_min(lost, enough);
}
