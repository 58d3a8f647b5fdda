#include "core/behaviour/behaviour.h"

#include "base/memory.h"
#include "core/behaviour/ability.h"
#include "core/behaviour/tree_run.h"
#include "core/combat/enemy.h"
#include "core/combat/steering.h"
#include "core/state/board.h"
#include "core/state/occupancy.h"

enum {
    MAX_STANDING_TICKS = 60 * TICKS_PER_SECOND,
};

static int32_t count_towers(const struct board *board, struct point centre, int32_t radius_tenths)
{
    int32_t count = 0;
    for (int32_t i = 0; i < board->towers.count; i++) {
        count +=
            within_tenths(centre, board->buildings[board->towers.items[i].slot].at, radius_tenths);
    }
    return count;
}

static int32_t count_allies(const struct board *board, struct point centre, int32_t radius_tenths)
{
    struct bounds bounds = occupancy_bounds(board, centre, radius_tenths);
    int32_t count = -1; /* the one who asks is no ally */
    for (struct point at = bounds.first; at.y <= bounds.last.y; at.y++) {
        for (at.x = bounds.first.x; at.x <= bounds.last.x; at.x++) {
            const struct occupants *here = &board->occupants[grid_index(&board->grid, at)];
            if (within_tenths(centre, at, radius_tenths)) {
                count += here->count[LAYER_GROUND] + here->count[LAYER_AIR];
            }
        }
    }
    return count;
}

static bool runs_straight(const struct board *board, const struct enemy_position *position,
                          int32_t steps)
{
    if (position->layer == LAYER_AIR) {
        return true;
    }
    int32_t cell = grid_step(&board->grid, position->cell, position->heading);
    for (int32_t step = 1; step < steps; step++) {
        if (cell == board->base || board->occupants[cell].heading != position->heading) {
            return false;
        }
        cell = grid_step(&board->grid, cell, position->heading);
    }
    return true;
}

bool condition_holds(struct board *board, int32_t slot, const struct brain *brain,
                     const struct tree_node *node)
{
    const struct enemy *enemy = &board->enemies.records[slot];
    switch (node->kind) {
    case NODE_HEALTH_ABOVE:
        return (int64_t)enemy->hp * 100 > (int64_t)enemy->max_hp * node->value;
    case NODE_HEALTH_BELOW:
        return (int64_t)enemy->hp * 100 < (int64_t)enemy->max_hp * node->value;
    case NODE_HAS_STATUS:
        return node->value == NONE ? enemy->statuses != 0 : enemy_has_status(enemy, node->value);
    case NODE_TOWERS_NEAR:
        return count_towers(board, board_enemy_at(board, slot), node->radius_tenths) >= node->value;
    case NODE_ALLIES_NEAR:
        return count_allies(board, board_enemy_at(board, slot), node->radius_tenths) >= node->value;
    case NODE_BASE_WITHIN:
        return enemy_remaining_units(board, slot) <= (int64_t)node->value * CELL_UNITS;
    case NODE_ALIVE_FOR:
        return board->state.tick - brain->born_tick >= node->value;
    case NODE_STAGE:
        return brain->stage == node->value;
    case NODE_CHANCE:
        return random_chance(&board->state.behaviour_random, node->value);
    case NODE_STRAIGHT:
        return runs_straight(board, &board->enemies.positions[slot], node->value);
    case NODE_DYING:
        return enemy->hp == 0;
    default:
        return false;
    }
}

/* One run of one brain. It works on a copy, because a summons may reallocate the pool. */
struct brain_run {
    struct board *board;
    int32_t slot;
    int32_t brain_slot; /* the brain's place in the pool */
    struct brain brain;
    int32_t slots[MAX_TREE_SLOTS];
    struct tree_run run;
};

static void note_next_move(struct brain_run *step, int32_t ability, int32_t due_tick)
{
    struct brain *brain = &step->brain;
    if (brain->move == NONE || due_tick < brain->move_tick) {
        brain->move = ability;
        brain->move_tick = due_tick;
    }
}

/* Its slot holds the tick at which it was chosen. A dying enemy skips the wind-up. */
static enum tree_result run_ability(struct brain_run *step, const struct tree_node *node)
{
    struct board *board = step->board;
    const struct ability *ability = &board->content->abilities[node->value];
    struct ability_use use = {board, step->slot, &step->brain, ability};
    int32_t *chosen_tick = &step->slots[node->slot];
    int32_t tick = board->state.tick;
    int32_t windup_ticks = board->enemies.records[step->slot].hp > 0 ? ability->windup_ticks : 0;
    if (*chosen_tick == 0) {
        if (!ability_is_useful(&use)) {
            return TREE_FAILURE;
        }
        *chosen_tick = tick;
        step->brain.stood_ticks =
            int_add(step->brain.stood_ticks, ability->stands ? windup_ticks : 0);
        emit_enemy(board, EVENT_ABILITY, step->slot, node->value, windup_ticks);
    }
    int32_t due_tick = *chosen_tick + windup_ticks;
    int32_t timeout_tick = *chosen_tick + ability->timeout_ticks;
    if (tick >= due_tick && ability_is_useful(&use)) {
        *chosen_tick = 0;
        emit_enemy(board, EVENT_CAST, step->slot, node->value, 0);
        ability_cast(&use);
        return TREE_SUCCESS;
    }
    if (tick >= timeout_tick) {
        *chosen_tick = 0;
        emit_enemy(board, EVENT_HALT, step->slot, node->value, 0);
        return TREE_FAILURE;
    }
    tree_run_wake_by(&step->run,
                     tick < due_tick ? due_tick : int_min(step->run.poll_tick, timeout_tick));
    return TREE_RUNNING;
}

static enum tree_result run_leaf(struct tree_run *run, const struct tree_node *node)
{
    struct brain_run *step = run->context;
    if (node->kind == NODE_ABILITY) {
        return run_ability(step, node);
    }
    if (node->kind != NODE_SET_STAGE) {
        return condition_holds(step->board, step->slot, &step->brain, node) ? TREE_SUCCESS
                                                                            : TREE_FAILURE;
    }
    if (step->brain.stage != node->value) {
        step->brain.stage = node->value;
        emit_enemy(step->board, EVENT_STAGE, step->slot, NONE, node->value);
    }
    return TREE_SUCCESS;
}

static void halt_leaf(struct tree_run *run, const struct tree_node *node)
{
    const struct brain_run *step = run->context;
    emit_enemy(step->board, EVENT_HALT, step->slot, node->value, 0);
}

static void begin(struct brain_run *step, struct board *board, int32_t slot, int32_t brain_slot)
{
    step->board = board;
    step->slot = slot;
    step->brain_slot = brain_slot;
    step->brain = board->brains.records[brain_slot];
    step->run = (struct tree_run){
        .tree = &board->content->trees[step->brain.tree],
        .slots = step->slots,
        .random = &board->state.behaviour_random,
        .tick = board->state.tick,
        .poll_tick = board->state.tick + board->content->rules.combat.think_ticks,
        .run_leaf = run_leaf,
        .halt_leaf = halt_leaf,
        .context = step,
    };
    MEMORY_COPY(step->slots, brains_slots(&board->brains, brain_slot), step->run.tree->slot_count);
}

/* Notes which of the abilities under way is due first, and stores the brain. */
static void finish(struct brain_run *step)
{
    struct board *board = step->board;
    const struct tree *tree = step->run.tree;
    step->brain.running_node = step->run.running_node;
    step->brain.move = NONE;
    step->brain.move_tick = 0;
    for (int32_t i = 0; step->run.running_node != NONE && i < tree->node_count; i++) {
        const struct tree_node *node = &tree->nodes[i];
        if (node->kind == NODE_ABILITY && step->slots[node->slot] != 0) {
            int32_t windup_ticks = board->content->abilities[node->value].windup_ticks;
            note_next_move(step, node->value,
                           int_min(step->slots[node->slot], board->state.tick) + windup_ticks);
        }
    }
    board->brains.records[step->brain_slot] = step->brain;
    MEMORY_COPY(brains_slots(&board->brains, step->brain_slot), step->slots, tree->slot_count);
}

static void run_brain(struct board *board, int32_t slot, int32_t brain_slot)
{
    struct brain_run step;
    begin(&step, board, slot, brain_slot);
    bool stunned = enemy_status_power(board, slot, STATUS_HALT) != NONE;
    if (step.brain.interrupted || stunned) {
        step.brain.interrupted = false;
        tree_run_halt(&step.run);
    }
    int32_t wake_tick = step.run.poll_tick;
    if (!stunned) {
        tree_run(&step.run);
        wake_tick = int_min(step.run.wake_tick, board->state.tick + MAX_CONTENT_TICKS);
    }
    finish(&step);
    brain_wake_at(board, slot, brain_slot, wake_tick);
}

static bool keeps_it_standing(const struct board *board, const struct brain *brain)
{
    return brain->move != NONE && board->content->abilities[brain->move].stands &&
           board->state.tick < brain->move_tick && brain->stood_ticks <= MAX_STANDING_TICKS;
}

void behaviour_run(struct board *board, int32_t slot)
{
    bool standing = false;
    for (int32_t brain = board->enemies.records[slot].brain; brain != NONE;
         brain = board->brains.records[brain].sibling) {
        if (board->brains.records[brain].wake_tick == board->state.tick &&
            !(board->enemies.records[slot].flags & ENEMY_LEAVING)) {
            run_brain(board, slot, brain);
        }
        standing |= keeps_it_standing(board, &board->brains.records[brain]);
    }
    struct enemy *enemy = &board->enemies.records[slot];
    if (standing != ((enemy->flags & ENEMY_STANDING) != 0)) {
        enemy_set_flag(enemy, ENEMY_STANDING, standing);
        steering_refresh(board, slot);
    }
}

static bool can_split(const struct content *content, const struct tree *tree)
{
    for (int32_t i = 0; i < tree->node_count; i++) {
        const struct tree_node *node = &tree->nodes[i];
        if (node->kind == NODE_ABILITY && content->abilities[node->value].effect == ABILITY_SPLIT) {
            return true;
        }
    }
    return false;
}

void behaviour_run_on_death(struct board *board, int32_t slot)
{
    for (int32_t brain = board->enemies.records[slot].brain; brain != NONE;
         brain = board->brains.records[brain].sibling) {
        struct brain_run step;
        begin(&step, board, slot, brain);
        if (can_split(board->content, step.run.tree)) {
            tree_run_halt(&step.run);
            tree_run(&step.run);
        }
    }
}
