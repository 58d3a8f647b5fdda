#include "solve/annealing.h"

#include "base/integer.h"

enum {
    FRACTION_ONE = 1 << 10,
    FINAL_TEMPERATURE = FRACTION_ONE / 10,
    MAX_HALVINGS = 30,
};

bool annealing_begin_run(struct annealing_schedule *annealing, const struct effort *effort)
{
    int32_t moves = int_clamp(annealing->run_moves + annealing->run_moves / 2,
                              annealing->first_run_moves, annealing->longest_run_moves);
    annealing->run_moves = int_min(moves, int_saturate(effort_left(effort)));
    annealing->moves_left = annealing->run_moves;
    return annealing->run_moves > 0;
}

bool annealing_next_move(struct annealing_schedule *annealing, struct effort *effort)
{
    return annealing->moves_left-- > 0 && effort_spend(effort);
}

/* The Metropolis rule: the chance is 2 to the power of -loss / temperature. */
bool annealing_accepts(struct annealing_schedule *annealing, int64_t loss,
                       int64_t halving_loss_tenths)
{
    if (loss <= 0) {
        return true;
    }
    int64_t temperature = FINAL_TEMPERATURE + (int64_t)(FRACTION_ONE - FINAL_TEMPERATURE) *
                                                  annealing->moves_left / annealing->run_moves;
    int64_t halvings = (int64_t)int_saturate(loss) * 10 * FRACTION_ONE * FRACTION_ONE /
                       (temperature * int_max(1, int_saturate(halving_loss_tenths)));
    if (halvings / FRACTION_ONE >= MAX_HALVINGS) {
        return false;
    }
    /* Between two whole powers the curve is taken as straight. */
    int32_t whole = 1 << MAX_HALVINGS >> halvings / FRACTION_ONE;
    int64_t chance = whole - whole / 2 * (halvings % FRACTION_ONE) / FRACTION_ONE;
    return random_below(&annealing->random, 1 << MAX_HALVINGS) < chance;
}
