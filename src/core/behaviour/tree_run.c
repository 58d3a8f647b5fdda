#include "core/behaviour/tree_run.h"

#include "base/integer.h"
#include "core/units.h"

/* The recursion is as deep as the tree, which the loader holds to MAX_TREE_DEPTH. */
static enum tree_result run_node(struct tree_run *run, int32_t index);

static const struct tree_node *node_at(const struct tree_run *run, int32_t index)
{
    return &run->tree->nodes[index];
}

static int32_t *slot_of(const struct tree_run *run, int32_t index)
{
    return &run->slots[node_at(run, index)->slot];
}

void tree_run_wake_by(struct tree_run *run, int32_t tick)
{
    run->wake_tick = int_min(run->wake_tick, tick);
}

static void halt(struct tree_run *run, int32_t index)
{
    for (int32_t i = index; i < node_at(run, index)->end; i++) {
        const struct tree_node *node = node_at(run, i);
        if (node->slot == NONE || node->kind == NODE_ONCE || node->kind == NODE_COOLDOWN) {
            continue;
        }
        if (node->kind == NODE_ABILITY && *slot_of(run, i) != 0) {
            run->halt_leaf(run, node);
        }
        *slot_of(run, i) = 0;
        if (run->running_node == i) {
            run->running_node = NONE;
        }
    }
}

/* Composites keep the index of their running child. This is that child, or NONE. */
static int32_t running_child(const struct tree_run *run, int32_t index)
{
    for (int32_t child = index + 1; child < node_at(run, index)->end;
         child = node_at(run, child)->end) {
        if (child == *slot_of(run, index)) {
            return child;
        }
    }
    return NONE;
}

/* Runs children from `child` on for as long as they give `goes_on`. */
static enum tree_result run_in_turn(struct tree_run *run, int32_t index, int32_t child,
                                    enum tree_result goes_on)
{
    enum tree_result result = goes_on;
    *slot_of(run, index) = 0;
    for (; result == goes_on && child < node_at(run, index)->end;
         child = node_at(run, child)->end) {
        result = run_node(run, child);
        if (result == TREE_RUNNING) {
            *slot_of(run, index) = child;
        }
    }
    return result;
}

static enum tree_result run_resuming(struct tree_run *run, int32_t index, enum tree_result goes_on)
{
    return run_in_turn(run, index, int_max(running_child(run, index), index + 1), goes_on);
}

static enum tree_result run_reactive(struct tree_run *run, int32_t index)
{
    int32_t was_running = running_child(run, index);
    enum tree_result result = run_in_turn(run, index, index + 1, TREE_FAILURE);
    /* If that child ended by itself there is nothing left in it to halt. */
    if (was_running != NONE && was_running != *slot_of(run, index)) {
        halt(run, was_running);
    }
    if (result == TREE_RUNNING && *slot_of(run, index) != index + 1) {
        tree_run_wake_by(run, run->poll_tick);
    }
    return result;
}

static int32_t draw_child(struct tree_run *run, int32_t index)
{
    int32_t sum = 0;
    for (int32_t child = index + 1; child < node_at(run, index)->end;
         child = node_at(run, child)->end) {
        sum += node_at(run, child)->weight;
    }
    int32_t rest = random_below(run->random, sum);
    int32_t child = index + 1;
    for (; rest >= node_at(run, child)->weight; child = node_at(run, child)->end) {
        rest -= node_at(run, child)->weight;
    }
    return child;
}

static enum tree_result run_random(struct tree_run *run, int32_t index)
{
    int32_t child = running_child(run, index);
    if (child == NONE) {
        child = draw_child(run, index);
    }
    enum tree_result result = run_node(run, child);
    *slot_of(run, index) = result == TREE_RUNNING ? child : 0;
    return result;
}

/* Its slot has a bit for each child that has succeeded. */
static enum tree_result run_parallel(struct tree_run *run, int32_t index)
{
    enum tree_result result = TREE_SUCCESS;
    int32_t bit = 1;
    for (int32_t child = index + 1; child < node_at(run, index)->end;
         child = node_at(run, child)->end) {
        enum tree_result own = *slot_of(run, index) & bit ? TREE_SUCCESS : run_node(run, child);
        if (own == TREE_FAILURE) {
            halt(run, index);
            return TREE_FAILURE;
        }
        if (own == TREE_SUCCESS) {
            *slot_of(run, index) |= bit;
        } else {
            result = TREE_RUNNING;
        }
        bit <<= 1;
    }
    if (result == TREE_SUCCESS) {
        *slot_of(run, index) = 0;
    }
    return result;
}

/* One round a run, so that no tree can loop within a tick. */
static enum tree_result run_repeat(struct tree_run *run, int32_t index)
{
    int32_t count = node_at(run, index)->value;
    int32_t *done = slot_of(run, index);
    enum tree_result result = run_node(run, index + 1);
    if (result == TREE_SUCCESS && (count == 0 || ++*done < count)) {
        tree_run_wake_by(run, run->poll_tick);
        return TREE_RUNNING;
    }
    if (result != TREE_RUNNING) {
        *done = 0;
    }
    return result;
}

/* Its slot is the tick from which the child may run again. */
static enum tree_result run_resting(struct tree_run *run, int32_t index, int32_t rest_until_tick)
{
    if (run->tick < *slot_of(run, index)) {
        return TREE_FAILURE;
    }
    enum tree_result result = run_node(run, index + 1);
    if (result == TREE_SUCCESS) {
        *slot_of(run, index) = rest_until_tick;
    }
    return result;
}

static enum tree_result run_wait(struct tree_run *run, int32_t index)
{
    int32_t *until_tick = slot_of(run, index);
    if (*until_tick == 0) {
        *until_tick = run->tick + node_at(run, index)->value;
    }
    if (run->tick < *until_tick) {
        tree_run_wake_by(run, *until_tick);
        return TREE_RUNNING;
    }
    *until_tick = 0;
    return TREE_SUCCESS;
}

static enum tree_result run_leaf(struct tree_run *run, int32_t index)
{
    const struct tree_node *node = node_at(run, index);
    enum tree_result result =
        node->kind == NODE_WAIT ? run_wait(run, index) : run->run_leaf(run, node);
    if (result == TREE_RUNNING) {
        run->running_node = index;
    }
    return result;
}

static enum tree_result inverse(enum tree_result result)
{
    return result == TREE_RUNNING ? result : result == TREE_SUCCESS ? TREE_FAILURE : TREE_SUCCESS;
}

static enum tree_result run_node(struct tree_run *run, int32_t index)
{
    switch (node_at(run, index)->kind) {
    case NODE_SEQUENCE:
        return run_resuming(run, index, TREE_SUCCESS);
    case NODE_SELECTOR:
        return run_resuming(run, index, TREE_FAILURE);
    case NODE_REACTIVE:
        return run_reactive(run, index);
    case NODE_RANDOM:
        return run_random(run, index);
    case NODE_PARALLEL:
        return run_parallel(run, index);
    case NODE_INVERT:
        return inverse(run_node(run, index + 1));
    case NODE_REPEAT:
        return run_repeat(run, index);
    case NODE_ONCE:
        return run_resting(run, index, MAX_GAME_TICKS + 1);
    case NODE_COOLDOWN:
        return run_resting(run, index, run->tick + node_at(run, index)->value);
    case NODE_SUBTREE:
        return run_node(run, index + 1);
    default:
        return run_leaf(run, index);
    }
}

enum tree_result tree_run(struct tree_run *run)
{
    run->wake_tick = INT32_MAX;
    run->running_node = NONE;
    enum tree_result result = run_node(run, 0);
    if (result != TREE_RUNNING) {
        run->wake_tick = run->poll_tick;
    }
    return result;
}

void tree_run_halt(struct tree_run *run)
{
    halt(run, 0);
    run->running_node = NONE;
}
