/*
 * The schedule and the acceptance rule of simulated annealing, in integers so that every machine
 * takes the same moves. A run cools from its first temperature to none. Each run is half as long
 * again as the last, so an easy problem is solved early and a hard one gets long runs.
 */
#ifndef REDOUBT_SOLVE_ANNEALING_H
#define REDOUBT_SOLVE_ANNEALING_H

#include "base/random.h"
#include "solve/effort.h"

/* Start it with `random`, `first_run_moves` and `longest_run_moves`, and the rest zeroed. */
struct annealing_schedule {
    struct random random;
    int32_t first_run_moves;
    int32_t longest_run_moves;
    int32_t run_moves;
    int32_t moves_left;
};

/* False if the effort is used up. */
bool annealing_begin_run(struct annealing_schedule *annealing, const struct effort *effort);

/* Counts a move as a trial. False at the end of the run. */
bool annealing_next_move(struct annealing_schedule *annealing, struct effort *effort);

/*
 * Whether to take a move that makes the score worse by `loss`. At the start of a run, a loss of
 * `halving_loss_tenths` / 10 is taken half of the time; that falls evenly to a tenth as much.
 */
bool annealing_accepts(struct annealing_schedule *annealing, int64_t loss,
                       int64_t halving_loss_tenths);

#endif
