#include "bot/expert/aiming.h"

#include "bot/expert/rehearsal.h"
#include "core/waves/wave_source.h"

void aimer_free(struct aimer *aimer)
{
    board_free(aimer->copy);
}

/* A status that harms over time is wasted on the leader, whom every other tower is killing. */
static bool is_for_the_strong(const struct content *content, const struct weapon *weapon)
{
    bool harms_over_time = false;

    for (int32_t i = 0; i < weapon->inflict_count; i++) {
        harms_over_time = harms_over_time ||
                          content->statuses[weapon->inflicts[i].status].effect == STATUS_DAMAGE;
    }
    return weapon->giant_pct > 0 ||
           (harms_over_time && weapon->attack == ATTACK_BOLT && weapon->splash_tenths == 0);
}

/* The command for the first tower from `*index` on that has another priority than it should. */
static bool next_command(const struct aimer *aimer, const struct board *board, int32_t *index,
                         struct move *move)
{
    for (; *index < board->towers.count; (*index)++) {
        const struct building *building = &board->buildings[board->towers.items[*index].slot];
        const struct tower *tower = &building->tower;
        enum priority priority =
            aimer->aims_at_boss || is_for_the_strong(board->content, &tower->weapon)
                ? PRIORITY_STRONG
                : PRIORITY_FIRST;
        if (tower->priority != priority &&
            (tower->weapon.attack == ATTACK_BOLT || tower->weapon.attack == ATTACK_LINE)) {
            *move = move_make(aimer->seat, COMMAND_TARGET, priority_names[priority], building->at);
            return true;
        }
    }
    return false;
}

static int32_t rehearse(struct aimer *aimer, const struct board *board, bool aims_at_boss)
{
    struct move move;

    aimer->aims_at_boss = aims_at_boss;
    aimer->copy = rehearsal_copy(aimer->copy, board);
    for (int32_t index = 0; next_command(aimer, aimer->copy, &index, &move); index++) {
        command_apply(aimer->copy, &move.command);
    }
    return rehearsal_play(aimer->copy, board_lives(board));
}

static bool has_open_boss_wave(const struct board *board)
{
    const struct waves *waves = &board->state.waves;

    for (int32_t i = 0; i < waves->open_count; i++) {
        if (wave_plan(board, waves->open[i].number).boss != NONE) {
            return true;
        }
    }
    return false;
}

/* Between equals, the usual priorities are safer against a crowd and the others against a boss. */
static bool should_aim_at_boss(struct aimer *aimer, const struct board *board)
{
    if (!has_open_boss_wave(board)) {
        return false;
    }
    int32_t usual_loss = rehearse(aimer, board, false);
    return usual_loss > 0 && rehearse(aimer, board, true) <= usual_loss;
}

bool aiming_move(struct aimer *aimer, const struct board *board, struct move *move)
{
    int32_t round = board->state.waves.number + board->state.waves.cleared;
    int32_t index = 0;

    if (aimer->round != round) {
        aimer->round = round;
        aimer->aims_at_boss = should_aim_at_boss(aimer, board);
        aimer->layout_revision = board->layout_revision - 1;
    }
    if (aimer->layout_revision != board->layout_revision &&
        next_command(aimer, board, &index, move)) {
        return true;
    }
    aimer->layout_revision = board->layout_revision;
    return false;
}
