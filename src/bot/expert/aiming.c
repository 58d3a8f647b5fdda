#include "bot/expert/aiming.h"

#include "bot/expert/rehearsal.h"
#include "bot/party/manners.h"
#include "core/waves/wave_source.h"

enum {
    MIN_REHEARSED_LOAD_PCT = 60,
};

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
            is_for_the_strong(board->content, &tower->weapon) ? PRIORITY_STRONG : aimer->priority;
        if (tower->priority != priority && manners_owns(board, aimer->seat, building) &&
            (tower->weapon.attack == ATTACK_BOLT || tower->weapon.attack == ATTACK_LINE)) {
            *move = move_make(aimer->seat, COMMAND_TARGET, priority_names[priority], building->at);
            return true;
        }
    }
    return false;
}

static int32_t rehearse(struct aimer *aimer, const struct board *board, enum priority priority)
{
    struct move move;

    aimer->priority = priority;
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

static int32_t round_of(const struct board *board)
{
    return board->state.waves.number + board->state.waves.cleared;
}

bool aiming_is_due(const struct aimer *aimer, const struct board *board)
{
    return aimer->round != round_of(board);
}

static enum priority best_priority(struct aimer *aimer, const struct board *board)
{
    static const enum priority others[] = {PRIORITY_STRONG, PRIORITY_CROWD, PRIORITY_CLOSE};
    int32_t least_loss = rehearse(aimer, board, PRIORITY_FIRST);
    enum priority best = PRIORITY_FIRST;

    for (int32_t i = 0; least_loss > 0 && i < COUNT_OF(others); i++) {
        int32_t loss = rehearse(aimer, board, others[i]);

        /* A boss that gets through either way may yet fall to the towers bought meanwhile. */
        bool wins_ties = others[i] == PRIORITY_STRONG && has_open_boss_wave(board);
        if (loss < least_loss + wins_ties) {
            least_loss = loss;
            best = others[i];
        }
    }
    return best;
}

void aiming_choose(struct aimer *aimer, const struct board *board, int32_t load_pct)
{
    aimer->priority =
        load_pct >= MIN_REHEARSED_LOAD_PCT ? best_priority(aimer, board) : PRIORITY_FIRST;
    aimer->round = round_of(board);
    aimer->layout_revision = board->layout_revision - 1;
}

bool aiming_move(struct aimer *aimer, const struct board *board, struct move *move)
{
    int32_t index = 0;

    if (aimer->layout_revision != board->layout_revision &&
        next_command(aimer, board, &index, move)) {
        return true;
    }
    aimer->layout_revision = board->layout_revision;
    return false;
}
