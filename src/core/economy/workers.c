#include "core/economy/workers.h"

#include <string.h>

#include "base/memory.h"
#include "core/economy/effects.h"
#include "core/economy/payments.h"
#include "core/state/board.h"
#include "core/state/scratch.h"

enum {
    /* How often a resting worker looks for work. */
    LOOK_TICKS = 10,
};

/* How much more a node will yield in this wave. */
static int32_t quota_left(const struct board *board, int32_t node)
{
    const struct cell *cell = &board->cells[node];
    int32_t quota = board->content->rules.economy.deposits[terrain_deposit(cell->terrain)].quota;
    return int_max(0, quota + board->effect_totals[EFFECT_QUOTA] - cell->harvested);
}

/*
 * A breadth-first search from the camp, which lists the nodes that it meets. Steps include the one
 * into the node, which nobody takes. It clears `can_enter` as it goes, and then puts that back.
 */
static void list_nodes(const struct board *board, const struct building *camp)
{
    struct scratch *scratch = board->scratch;
    const struct grid grid = *board_foot_grid(board);
    int32_t limit =
        int_min(board_tier_of(board, camp)->gathering.reach_steps + 1, MAX_WORKER_ROUTE_STEPS);
    uint8_t *can_enter = scratch->can_enter;
    int32_t *queue = scratch->queue;
    int32_t tail = 0;
    queue[tail++] = grid_index(&grid, camp->at);
    for (int32_t steps = 0, head = 0; head < tail; steps++) {
        for (int32_t end = tail; head < end; head++) {
            int32_t cell = queue[head];
            if (!grid.open[cell] && steps > 0) {
                MEMORY_RESERVE(scratch->nodes, scratch->node_capacity, scratch->node_count + 1);
                scratch->nodes[scratch->node_count++] = (struct nearby_node){cell, steps};
            } else if (steps < limit) {
#pragma GCC unroll 4
                for (int32_t direction = 0; direction < DIRECTION_COUNT; direction++) {
                    int32_t next = grid_step(&grid, cell, direction);
                    queue[tail] = next;
                    tail += can_enter[next];
                    can_enter[next] = false;
                }
            }
        }
    }
    for (int32_t i = 1; i < tail; i++) {
        can_enter[queue[i]] = true;
    }
}

/* Empties every camp's list, and notes which cells a search may now enter. */
static void reset_nodes(const struct board *board)
{
    struct scratch *scratch = board->scratch;
    const struct grid grid = *board_foot_grid(board);
    const struct cell *cells = board->cells;
    uint8_t *can_enter = scratch->can_enter;
    for (int32_t cell = 0; cell < grid.cell_count; cell++) {
        can_enter[cell] = grid.open[cell] | terrain_is_node(cells[cell].terrain);
    }
    MEMORY_RESERVE(scratch->camps, scratch->camp_capacity, board->camps.count);
    for (int32_t i = 0; i < board->camps.count; i++) {
        scratch->camps[i].first = NONE;
    }
    scratch->node_count = 0;
}

/* The nodes within a camp's reach, nearest first. They are kept until the layout changes. */
static struct camp_nodes nodes_of(const struct board *board, const struct building *camp)
{
    struct scratch *scratch = board->scratch;
    if (!scratch->camps_are_valid) {
        reset_nodes(board);
        scratch->camps_are_valid = true;
    }
    struct camp_nodes *nodes = &scratch->camps[camp->camp.index];
    if (nodes->first == NONE) {
        nodes->first = scratch->node_count;
        list_nodes(board, camp);
        nodes->count = scratch->node_count - nodes->first;
    }
    return *nodes;
}

/* The nearest node with quota left, and of equals the first in reading order; or NONE. */
static int32_t choose_node(const struct board *board, const struct building *camp)
{
    struct camp_nodes nodes = nodes_of(board, camp);
    struct nearby_node best = {NONE, INT32_MAX};
    for (int32_t i = nodes.first; i < nodes.first + nodes.count; i++) {
        struct nearby_node node = board->scratch->nodes[i];
        if (node.steps > best.steps) {
            break;
        }
        if ((best.cell == NONE || node.cell < best.cell) && quota_left(board, node.cell) > 0) {
            best = node;
        }
    }
    return best.cell;
}

/* Plans the rest of a walk. What has been walked stays walked, so progress never jumps ahead. */
static bool plan(const struct board *board, struct worker *worker, struct point to,
                 bool stops_beside)
{
    int32_t length = walk_find(&board->scratch->walk, board_foot_grid(board), worker->at, to,
                               MAX_WORKER_ROUTE_STEPS, worker->route);
    worker->steps_taken = 0;
    worker->step_count = length == WALK_NONE ? 0 : int_max(0, length - stops_beside);
    if (worker->step_count == 0) {
        worker->step_units = 0;
    }
    worker->route_units =
        int_add(worker->walked_units, worker->step_count * CELL_UNITS - worker->step_units);
    return length != WALK_NONE;
}

static void start_walk(struct worker *worker)
{
    worker->walked_units = 0;
    worker->step_units = 0;
}

static void head_home(const struct board *board, struct building *camp)
{
    struct worker *worker = &camp->camp.worker;
    worker->state = plan(board, worker, camp->at, false) ? WORKER_RETURNING : WORKER_CUT_OFF;
}

static void settle_at_home(const struct board *board, struct building *camp)
{
    bool has_work = nodes_of(board, camp).count > 0;
    camp->camp.worker =
        (struct worker){.state = has_work ? WORKER_RESTING : WORKER_CUT_OFF, .at = camp->at};
}

static void replan(struct board *board, struct building *camp)
{
    struct worker *worker = &camp->camp.worker;
    bool idle = worker->state == WORKER_RESTING || worker->state == WORKER_CUT_OFF;
    if (idle && point_equal(worker->at, camp->at)) {
        settle_at_home(board, camp);
    } else if (idle || worker->state == WORKER_RETURNING) {
        head_home(board, camp);
    } else if (worker->state == WORKER_OUTBOUND && !plan(board, worker, worker->node, true)) {
        struct cell *node = &board->cells[grid_index(&board->grid, worker->node)];
        node->harvested = int_max(0, node->harvested - worker->load.units);
        worker->load.units = 0;
        start_walk(worker);
        head_home(board, camp);
    }
}

void workers_replan(struct board *board)
{
    for (int32_t i = 0; i < board->camps.count; i++) {
        replan(board, &board->buildings[board->camps.items[i].slot]);
    }
}

void workers_renew_quotas(struct board *board)
{
    for (int32_t cell = 0; cell < board->grid.cell_count; cell++) {
        board->cells[cell].harvested = 0;
    }
}

/* The load is reserved on setting out, so that two workers never walk for the same last unit. */
static void set_out(struct board *board, struct building *camp)
{
    const struct gathering *gathering = &board_tier_of(board, camp)->gathering;
    struct worker *worker = &camp->camp.worker;
    int32_t node = choose_node(board, camp);
    if (node == NONE) {
        return;
    }
    struct cell *cell = &board->cells[node];
    worker->node = grid_point(&board->grid, node);
    worker->load = (struct load){terrain_deposit(cell->terrain),
                                 int_min(gathering->load, quota_left(board, node))};
    cell->harvested += worker->load.units;
    worker->state = WORKER_OUTBOUND;
    start_walk(worker);
    plan(board, worker, worker->node, true);
}

/* Returns whether the walk is over. */
static bool walk(const struct board *board, struct building *camp)
{
    struct worker *worker = &camp->camp.worker;
    int32_t speed = board_tier_of(board, camp)->gathering.worker_speed * UNITS_PER_TICK_PER_SPEED;
    speed =
        int_clamp(effects_scale(speed, board->effect_totals[EFFECT_WORKER_SPEED]), 1, CELL_UNITS);
    if (worker->steps_taken < worker->step_count) {
        worker->walked_units = int_min(int_add(worker->walked_units, speed), worker->route_units);
        worker->step_units += speed;
        if (worker->step_units >= CELL_UNITS) {
            worker->step_units -= CELL_UNITS;
            worker->at = point_step(worker->at, worker->route[worker->steps_taken++]);
        }
    }
    return worker->steps_taken == worker->step_count;
}

static void deliver_at(struct board *board, struct building *camp, int32_t tick)
{
    camp->camp.delivery_tick = tick;
    timers_add(&board->timers, tick, TIMER_DELIVERY)->subject =
        pool_handle(&board->building_pool, (int32_t)(camp - board->buildings));
}

static void start_processing(struct board *board, struct building *camp)
{
    deliver_at(board, camp,
               board->state.tick + board_tier_of(board, camp)->gathering.process_ticks);
}

/* Its old timer is cancelled: whether that still reached it would depend on the slot it gets. */
void workers_resume(struct board *board, struct building *building)
{
    if (building->camp.queued > 0) {
        timers_cancel(&board->timers, TIMER_DELIVERY, board_building_id(board, building));
        deliver_at(board, building, int_max(building->camp.delivery_tick, board->state.tick + 1));
    }
}

static void unload(struct board *board, struct building *building)
{
    struct camp *camp = &building->camp;
    if (camp->worker.load.units > 0) {
        if (camp->queued == MAX_QUEUED_LOADS) {
            camp->worker.state = WORKER_WAITING;
            return;
        }
        camp->queue[camp->queued++] = camp->worker.load;
        if (camp->queued == 1) {
            start_processing(board, building);
        }
    }
    settle_at_home(board, building);
}

static void work(struct board *board, struct building *camp)
{
    struct worker *worker = &camp->camp.worker;
    if (worker->state == WORKER_RESTING) {
        if (board->state.tick % LOOK_TICKS == 0) {
            set_out(board, camp);
        }
    } else if (worker->state == WORKER_HARVESTING) {
        if (--worker->harvest_ticks_left <= 0) {
            worker->harvest_ticks_left = 0;
            start_walk(worker);
            head_home(board, camp);
        }
    } else if (worker->state == WORKER_OUTBOUND && walk(board, camp)) {
        worker->state = WORKER_HARVESTING;
        worker->harvest_ticks_left = board_tier_of(board, camp)->gathering.harvest_ticks;
    } else if (worker->state == WORKER_WAITING ||
               (worker->state == WORKER_RETURNING && walk(board, camp))) {
        unload(board, camp);
    }
}

void workers_step(struct board *board)
{
    int32_t count = board->state.waves.open_count > 0 ? board->camps.count : 0;
    for (int32_t i = 0; i < count; i++) {
        work(board, &board->buildings[board->camps.items[i].slot]);
    }
}

void workers_deliver(struct board *board, int32_t slot)
{
    struct building *building = &board->buildings[slot];
    struct camp *camp = &building->camp;
    if (camp->queued == 0) {
        return;
    }
    struct load load = camp->queue[0];
    const struct purse *yield = &board->content->rules.economy.deposits[load.deposit].yield;
    for (int32_t i = 0; i < RESOURCE_COUNT; i++) {
        payments_earn_for(board, building->owner, (enum resource)i, yield->amounts[i] * load.units);
    }
    struct tally *total = &board->state.tallies[building->kind];
    building->tally.gathered = int_add(building->tally.gathered, load.units);
    total->gathered = int_add(total->gathered, load.units);
    emit_building(board, EVENT_DELIVERY, building, load.units)->what = (int32_t)load.deposit;
    camp->queued--;
    memmove(camp->queue, camp->queue + 1, (size_t)camp->queued * sizeof *camp->queue);
    if (camp->queued > 0) {
        start_processing(board, building);
    }
}
