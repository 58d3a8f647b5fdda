#include "path/search.h"

#include <assert.h>
#include <stdlib.h>

#include "base/memory.h"

/*
 * A rank is f above h. The longest route on the largest terrain leaves h just this much room,
 * and the queue's buckets then part lengths that differ by 1/74 of a cell.
 */
enum {
    RANK_H_BITS = 25,
};

enum {
    FIRST_CHANGES = 256,
};

/* In place of a change's parent. */
enum {
    CHANGE_TAKE = -1,    /* `node` was taken, when its side had `g` nodes */
    CHANGE_MEETING = -2, /* the meeting was at the cell `node`, with length `g` */
};

static inline int64_t weigh(const struct search *search, int32_t estimate)
{
    int32_t weight = search->method.weight;
    return weight == SEARCH_WEIGHT_ONE ? estimate : (int64_t)estimate * weight / SEARCH_WEIGHT_ONE;
}

int64_t search_estimate(const struct search *search, struct point at)
{
    return weigh(search, heuristic_estimate(search->heuristic, at, search->goal));
}

static inline uint64_t rank_of(const struct search *search, struct point at, int64_t g)
{
    int32_t h = heuristic_estimate(search->heuristic, at, search->goal);
    int64_t f = (search->method.algorithm == SEARCH_GREEDY ? 0 : g) + weigh(search, h);
    return (uint64_t)f << RANK_H_BITS | (uint64_t)h;
}

static inline bool is_bidirectional(const struct search *search)
{
    return search->method.algorithm == SEARCH_BIDIRECTIONAL;
}

/* BFS and greedy search never go back on the first way that they find to a cell. */
static inline bool keeps_first_way(const struct search *search)
{
    return search->method.algorithm == SEARCH_BFS || search->method.algorithm == SEARCH_GREEDY;
}

/* The list grows by a quarter instead of doubling, since on a large map it is most of the memory.
 */
static inline void remember(struct search *search, struct search_change change)
{
    if (!search->rewindable) {
        return;
    }
    if (search->change_count == search->change_capacity) {
        search->change_capacity += search->change_capacity / 4 + FIRST_CHANGES;
        search->changes = memory_resize(search->changes, (size_t)search->change_count,
                                        (size_t)search->change_capacity, sizeof change);
    }
    search->changes[search->change_count++] = change;
}

/* Notes a route through `cell` if both sides have reached it and none known is as short. */
static inline void meet(struct search *search, int32_t cell)
{
    const struct frontier *sides = search->sides;
    int64_t g = sides[SIDE_START].nodes[sides[SIDE_START].node_of[cell]].g +
                sides[SIDE_GOAL].nodes[sides[SIDE_GOAL].node_of[cell]].g;
    if (g < search->meeting_g) {
        remember(search,
                 (struct search_change){search->meeting_g, search->meeting_cell, CHANGE_MEETING});
        search->meeting_cell = cell;
        search->meeting_g = g;
    }
}

static void queue_end(struct search *search, int32_t side, struct point at)
{
    frontier_add(&search->sides[side], cost_map_cell(search->terrain, at), at, 0, FRONTIER_NONE,
                 rank_of(search, at, 0));
}

static void stand_at_start(struct search *search)
{
    search->status = SEARCH_RUNNING;
    search->round = 0;
    search->looks = 0;
    search->expanded = 0;
    search->side = SIDE_START;
    search->current = FRONTIER_NONE;
    search->pending = 0;
    search->last = (struct search_step){.kind = STEP_START, .at = search->start};
}

void search_start(struct search *search, const struct cost_map *terrain,
                  const struct search_method *method, struct point start, struct point goal)
{
    assert(search_method_refusal(method, terrain) == NULL);
    search->terrain = terrain;
    search->method = *method;
    search->heuristic = search_method_heuristic(method);
    search->start = start;
    search->goal = goal;
    search->change_count = 0;
    stand_at_start(search);
    for (int32_t side = 0; side <= is_bidirectional(search); side++) {
        frontier_reset(&search->sides[side], terrain->cell_count, method->algorithm != SEARCH_BFS);
    }
    search->meeting_cell = 0;
    search->meeting_g = search->sides[SIDE_START].nodes[FRONTIER_NONE].g;
    if (method->algorithm == SEARCH_JPS) {
        jumps_prepare(&search->jumps, terrain, method->diagonals);
    }
    bool floods = point_equal(goal, SEARCH_EVERYWHERE) && !search_method_is_guided(method) &&
                  !is_bidirectional(search);
    if (cost_map_at(terrain, start) == COST_BLOCKED ||
        (cost_map_at(terrain, goal) == COST_BLOCKED && !floods)) {
        return;
    }
    queue_end(search, SIDE_START, start);
    if (is_bidirectional(search)) {
        queue_end(search, SIDE_GOAL, goal);
        meet(search, cost_map_cell(terrain, goal));
    }
}

void search_free(struct search *search)
{
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        frontier_free(&search->sides[side]);
    }
    jumps_free(&search->jumps);
    free(search->changes);
    *search = (struct search){0};
}

static void finish(struct search *search)
{
    bool found = search->meeting_cell != 0;
    search->status = found ? SEARCH_FOUND : SEARCH_EXHAUSTED;
    search->last = (struct search_step){.kind = found ? STEP_FOUND : STEP_EXHAUSTED,
                                        .at = search->goal,
                                        .g = found ? search->meeting_g : 0};
}

/* A route that two sides have not met on yet is at least as long as their next cells together. */
static inline bool is_over(const struct search *search)
{
    const struct frontier *sides = search->sides;
    if (!is_bidirectional(search)) {
        return sides[SIDE_START].waiting == 0;
    }
    return sides[SIDE_START].waiting == 0 || sides[SIDE_GOAL].waiting == 0 ||
           sides[SIDE_START].nodes[frontier_first(&sides[SIDE_START])].g +
                   sides[SIDE_GOAL].nodes[frontier_first(&sides[SIDE_GOAL])].g >=
               search->meeting_g;
}

static inline int32_t side_of_round(const struct search *search, int32_t round)
{
    return is_bidirectional(search) && round % 2 == 0 ? SIDE_GOAL : SIDE_START;
}

static inline uint32_t moves_from(const struct search *search, const struct search_node *node)
{
    if (search->method.algorithm == SEARCH_JPS && node->parent != FRONTIER_NONE) {
        struct point parent = search_node_point(&search->sides[SIDE_START].nodes[node->parent]);
        return jumps_onward(&search->jumps, node->cell,
                            move_towards(parent, search_node_point(node)));
    }
    return search->method.diagonals ? MOVES_ALL : MOVES_STRAIGHT;
}

static inline void begin_round(struct search *search)
{
    search->round++;
    search->looks = 0;
    search->side = side_of_round(search, search->round);
    if (is_over(search)) {
        search->current = FRONTIER_NONE;
        finish(search);
        return;
    }
    struct frontier *side = &search->sides[search->side];
    search->current = frontier_take(side);
    search->expanded++;
    remember(search, (struct search_change){side->node_count, search->current, CHANGE_TAKE});
    const struct search_node *node = &side->nodes[search->current];
    if (point_equal(search_node_point(node), search->goal) && !is_bidirectional(search)) {
        search->meeting_cell = node->cell;
        search->meeting_g = node->g;
        finish(search);
        return;
    }
    search->pending = moves_from(search, node);
}

/* The goal's side walks every move backwards, so it pays for the cell that it leaves. */
static inline int32_t price_of(const struct search *search, int32_t cell, int32_t move)
{
    if (search->method.algorithm == SEARCH_BFS) {
        return SEARCH_STRAIGHT;
    }
    int32_t length = move_is_diagonal(move) ? SEARCH_DIAGONAL : SEARCH_STRAIGHT;
    if (search->terrain->weighted_cells == 0) {
        return length;
    }
    int32_t entered = search->side == SIDE_GOAL ? cell : cell + search->terrain->offsets[move];
    return search->terrain->costs[entered] * length;
}

/* Offers the cell that is `count` moves from the current node a way through that node. */
static inline struct search_step offer(struct search *search, const struct search_node *from,
                                       int32_t move, int32_t count)
{
    struct frontier *side = &search->sides[search->side];
    int32_t cell = from->cell + count * search->terrain->offsets[move];
    int32_t known = side->node_of[cell];
    struct search_node *node = &side->nodes[known];
    struct search_step step = {
        .kind = known == FRONTIER_NONE ? STEP_ADD : STEP_IMPROVE,
        .move = move,
        .at = move_from(search_node_point(from), move, count),
        .g = from->g + count * price_of(search, from->cell, move),
        .old_g = node->g,
    };
    if (known == FRONTIER_NONE) {
        frontier_add(side, cell, step.at, step.g, search->current,
                     rank_of(search, step.at, step.g));
    } else if (step.g < node->g && !node->is_taken && !keeps_first_way(search)) {
        remember(search, (struct search_change){node->g, known, node->parent});
        node->g = step.g;
        node->parent = search->current;
        frontier_rerank(side, known, rank_of(search, step.at, step.g));
    } else {
        step.kind = STEP_SKIP;
        return step;
    }
    if (is_bidirectional(search)) {
        meet(search, cell);
    }
    return step;
}

/* Looks along the first pending move. */
static struct search_step look(struct search *search)
{
    const struct search_node from = search->sides[search->side].nodes[search->current];
    int32_t move = __builtin_ctz(search->pending);
    search->pending &= search->pending - 1;
    int32_t count = search->method.algorithm == SEARCH_JPS
                        ? jumps_length(&search->jumps, search_node_point(&from), move, search->goal)
                        : search->terrain->exits[from.cell] >> move & 1;
    if (count == 0) {
        return (struct search_step){STEP_BLOCKED, move,
                                    move_from(search_node_point(&from), move, 1), 0, 0};
    }
    return offer(search, &from, move, count);
}

bool search_step(struct search *search)
{
    if (search->status != SEARCH_RUNNING) {
        return false;
    }
    if (search->pending != 0) {
        search->last = look(search);
        search->looks++;
        return true;
    }
    begin_round(search);
    if (search->status == SEARCH_RUNNING) {
        const struct search_node *node = &search->sides[search->side].nodes[search->current];
        search->last = (struct search_step){STEP_TAKE, 0, search_node_point(node), node->g, 0};
    }
    return true;
}

/*
 * The moves whose look could change anything, even at the least cost that a cell can have. Most
 * cannot, and ruling them out with arithmetic spares the processor branches that it would guess
 * wrong.
 */
static inline uint32_t promising_moves(const struct search *search, const struct search_node *from)
{
    const struct frontier *side = &search->sides[search->side];
    const int32_t *node_of = &side->node_of[from->cell];
    int64_t straight_g = from->g + SEARCH_STRAIGHT;
    int64_t diagonal_g = from->g + SEARCH_DIAGONAL;
    uint32_t moves = 0;
#pragma GCC unroll 8
    for (int32_t move = MOVE_COUNT - 1; move >= 0; move--) {
        uint32_t neighbour = (uint32_t)node_of[search->terrain->offsets[move]];
        moves += moves + ((uint64_t)(move_is_diagonal(move) ? diagonal_g : straight_g) <
                          (uint64_t)side->nodes[neighbour].g);
    }
    return moves;
}

/* What look() does for each pending move, with no step to describe. */
static inline void look_all_round(struct search *search)
{
    const struct search_node from = search->sides[search->side].nodes[search->current];
    uint32_t moves = search->pending & search->terrain->exits[from.cell];
    search->pending = 0;
    if (search->method.algorithm == SEARCH_JPS) {
        for (; moves != 0; moves &= moves - 1) {
            int32_t move = __builtin_ctz(moves);
            int32_t count =
                jumps_length(&search->jumps, search_node_point(&from), move, search->goal);
            if (count > 0) {
                offer(search, &from, move, count);
            }
        }
        return;
    }
    for (moves &= promising_moves(search, &from); moves != 0; moves &= moves - 1) {
        offer(search, &from, __builtin_ctz(moves), 1);
    }
}

/* Runs to the end of a round. */
__attribute__((flatten)) static void hurry_through(struct search *search, int32_t round)
{
    while (search->status == SEARCH_RUNNING) {
        if (search->pending != 0) {
            look_all_round(search);
        }
        if (search->round >= round) {
            return;
        }
        begin_round(search);
    }
}

void search_run(struct search *search)
{
    hurry_through(search, INT32_MAX);
}

/* Takes back the round in hand, however far it has got. Leaves `last` and `current` stale. */
static void undo_round(struct search *search)
{
    struct frontier *side = &search->sides[side_of_round(search, search->round)];
    if (search->status == SEARCH_FOUND && !is_bidirectional(search)) {
        search->meeting_cell = 0;
    }
    search->status = SEARCH_RUNNING;
    search->pending = 0;
    search->round--;
    while (search->expanded > search->round) {
        struct search_change change = search->changes[--search->change_count];
        if (change.parent == CHANGE_MEETING) {
            search->meeting_cell = change.node;
            search->meeting_g = change.g;
            continue;
        }
        struct search_node *node = &side->nodes[change.node];
        if (change.parent == CHANGE_TAKE) {
            while (side->node_count > change.g) {
                frontier_drop_newest(side);
            }
            frontier_enqueue(side, change.node, rank_of(search, search_node_point(node), node->g));
            search->expanded--;
        } else {
            node->g = change.g;
            node->parent = change.parent;
            frontier_rerank(side, change.node, rank_of(search, search_node_point(node), node->g));
        }
    }
}

void search_seek(struct search *search, int32_t round, int32_t looks)
{
    /* A round is always entered from its beginning, so the way to a step never shows. */
    if (round < search->round || (round == search->round && looks < search->looks)) {
        assert(search->rewindable);
        while (search->round > int_max(round - 1, 0)) {
            undo_round(search);
        }
        if (search->round == 0) {
            stand_at_start(search);
        }
    }
    if (search->round < round) {
        hurry_through(search, round - 1);
        search_step(search);
    }
    while (search->pending != 0 && search->looks < looks) {
        search_step(search);
    }
}

bool search_step_back(struct search *search)
{
    if (search->round == 0) {
        return false;
    }
    if (search->looks > 0) {
        search_seek(search, search->round, search->looks - 1);
    } else {
        search_seek(search, search->round - 1, MOVE_COUNT);
    }
    return true;
}

const struct search_node *search_node_at(const struct search *search, int32_t side, struct point at)
{
    if (!point_inside(at, search->terrain->width, search->terrain->height) ||
        (side == SIDE_GOAL && !is_bidirectional(search))) {
        return NULL;
    }
    int32_t node = search->sides[side].node_of[cost_map_cell(search->terrain, at)];
    return node == FRONTIER_NONE ? NULL : &search->sides[side].nodes[node];
}
