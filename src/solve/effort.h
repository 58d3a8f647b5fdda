/*
 * How much work a search may do. It is counted in trials and never in time, so that a search gives
 * the same answer on every machine. A trial is one search of the grid, or one game.
 */
#ifndef REDOUBT_SOLVE_EFFORT_H
#define REDOUBT_SOLVE_EFFORT_H

#include "base/progress.h"

enum {
    TRIALS_PER_REPORT = 64,
};

struct effort {
    int64_t limit;
    int64_t stage_limit; /* where the present stage of the search must end; at most `limit` */
    int64_t trials;      /* so far */
    const struct progress *progress; /* or NULL */
    bool was_stopped;                /* by that */
};

static inline struct effort effort_make(int64_t limit, const struct progress *progress)
{
    return (struct effort){.limit = limit, .stage_limit = limit, .progress = progress};
}

/* Allows the next stage so many trials, or as many as are left. */
static inline void effort_begin_stage(struct effort *effort, int64_t trials)
{
    int64_t left = effort->limit - effort->trials;
    effort->stage_limit = effort->trials + (trials < left ? trials : left);
}

static inline int64_t effort_left(const struct effort *effort)
{
    return effort->was_stopped ? 0 : effort->stage_limit - effort->trials;
}

/* Counts a trial, or returns false if the stage may make no more. */
static inline bool effort_spend(struct effort *effort)
{
    if (effort_left(effort) == 0) {
        return false;
    }
    if (++effort->trials % TRIALS_PER_REPORT == 0) {
        effort->was_stopped =
            !progress_report(effort->progress, "trials", effort->trials, effort->limit);
    }
    return true;
}

#endif
