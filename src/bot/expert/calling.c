#include "bot/expert/calling.h"

#include "bot/expert/rehearsal.h"
#include "core/waves/wave_source.h"
#include "core/waves/waves.h"

enum {
    /* How often it thinks of a call, and how long it waits after a rehearsal. */
    CALL_GAP_TICKS = 40,
    CALL_RETRY_TICKS = 160,

    /* It rehearses no call that would load the defence more than this, with what is left alive. */
    CALL_LOAD_PCT = 200,

    /* Workers who are still gathering get the first part of a countdown. */
    MAX_CALL_COUNTDOWN_PCT = 70,
    MIN_CALL_GOLD = 3,
};

void caller_free(struct caller *caller)
{
    board_free(caller->copy);
}

static bool waits_for_workers(const struct board *board)
{
    int32_t whole_ticks = board->content->rules.waves.countdown_ticks;
    bool is_busy = false;

    for (int32_t i = 0; i < board->camps.count; i++) {
        enum worker_state state = board->buildings[board->camps.items[i].slot].camp.worker.state;
        is_busy = is_busy || (state != WORKER_RESTING && state != WORKER_CUT_OFF);
    }
    return is_busy &&
           board->state.waves.countdown_ticks > int_percent(whole_ticks, MAX_CALL_COUNTDOWN_PCT);
}

bool calling_is_due(const struct caller *caller, const struct board *board)
{
    int32_t since_ticks = board->state.tick - caller->rehearsal_tick;

    return !board->ruleset.is_coop && board->state.tick % CALL_GAP_TICKS == 0 &&
           (since_ticks < 0 || since_ticks >= CALL_RETRY_TICKS) && !board->state.drafts.open &&
           waves_check_call(board) == REFUSAL_NONE && wave_preview_count(board) > 0 &&
           waves_early_gold(board) >= MIN_CALL_GOLD && !waits_for_workers(board);
}

/* The enemies that are alive or yet to come, against those of the latest wave. */
static int32_t enemies_left_pct(const struct board *board)
{
    const struct waves *waves = &board->state.waves;
    struct wave_plan plan = wave_plan(board, int_max(waves->number, 1));
    int64_t left = 0;
    int64_t whole = 1;

    for (int32_t i = 0; i < waves->open_count; i++) {
        left += waves->open[i].enemies_left;
    }
    for (int32_t i = 0; i < plan.group_count; i++) {
        whole += plan.groups[i].count;
    }
    return int_saturate(100 * left / whole);
}

bool calling_move(struct caller *caller, const struct board *board,
                  const struct appraisal *appraisal, struct move *move)
{
    int32_t left_pct = int_percent(appraisal_load_pct(appraisal, 0, 0), enemies_left_pct(board));

    if (int_add(appraisal_load_pct(appraisal, 1, 1), left_pct) > CALL_LOAD_PCT) {
        return false;
    }
    *move = move_make(caller->seat, COMMAND_WAVE, NULL, (struct point){0, 0});
    caller->rehearsal_tick = board->state.tick;
    caller->copy = rehearsal_copy(caller->copy, board);
    command_apply(caller->copy, &move->command);
    return rehearsal_play(caller->copy, 1) == 0;
}
