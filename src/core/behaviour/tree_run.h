/*
 * The behaviour tree interpreter. It knows composites, decorators and waiting; the other leaves
 * are its caller's. Any values in the slots are safe to run.
 *
 *   node       child succeeds          child fails             child runs
 *   sequence   next child, or success  failure                 runs; resumes at that child
 *   selector   success                 next child, or failure  runs; resumes at that child
 *   reactive   success                 next child, or failure  runs; starts again from the first
 *   random     success                 failure                 runs; keeps its choice
 *   parallel   success once all have   failure; halts the rest runs
 *   invert     failure                 success                 runs
 *   repeat     runs, until the count   failure                 runs
 *   once       success, then fails     failure                 runs
 *   cooldown   success, then rests     failure                 runs
 *   subtree    success                 failure                 runs
 *
 * When an earlier child of a reactive node succeeds or runs, the one that was running is halted.
 * Halting forgets progress, but not that a `once` is spent or a `cooldown` is resting.
 */
#ifndef REDOUBT_CORE_BEHAVIOUR_TREE_RUN_H
#define REDOUBT_CORE_BEHAVIOUR_TREE_RUN_H

#include "base/random.h"
#include "core/content/tree.h"

enum tree_result {
    TREE_FAILURE,
    TREE_SUCCESS,
    TREE_RUNNING,
};

struct tree_run {
    const struct tree *tree;
    int32_t *slots;
    struct random *random;
    int32_t tick;      /* 1 or more */
    int32_t poll_tick; /* when to look again at what cannot say when it will change */

    /* A leaf that runs calls tree_run_wake_by(). One with a slot keeps it 0 unless it runs. */
    enum tree_result (*run_leaf)(struct tree_run *run, const struct tree_node *node);
    void (*halt_leaf)(struct tree_run *run, const struct tree_node *node);
    void *context;

    /* Set by tree_run(). */
    int32_t wake_tick;
    int32_t running_node; /* the last leaf that is running, or NONE */
};

/* Runs the tree once from its root. */
enum tree_result tree_run(struct tree_run *run);

void tree_run_halt(struct tree_run *run);

/* Asks to be run again no later than `tick`. */
void tree_run_wake_by(struct tree_run *run, int32_t tick);

#endif
