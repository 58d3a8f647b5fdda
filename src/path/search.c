#include "path/search.h"

#include <assert.h>
#include <stdlib.h>

#include "base/memory.h"

/*
 * A rank packs f in its high bits and h in its low ones, so h breaks ties. The longest route on the
 * largest map leaves h this many bits, and makes a bucket of the queue a fifth of a cell wide.
 */
enum {
    RANK_H_BITS = 25,
};

static inline bool is_bidirectional(const struct search_method *method)
{
    return method->algorithm == SEARCH_BIDIRECTIONAL;
}

/* Its nodes' keys are the numbers of places; any other search's are cells. */
static inline bool is_jumping(const struct search_method *method)
{
    return method->algorithm == SEARCH_JPS;
}

/* BFS and greedy search never replace the first route that they find to a cell. */
static inline bool keeps_first_route(const struct search_method *method)
{
    return method->algorithm == SEARCH_BFS || method->algorithm == SEARCH_GREEDY;
}

static inline struct point point_of_cell(const struct cost_map *map, int32_t cell)
{
    return (struct point){cell % map->stride - 1, cell / map->stride - 1};
}

struct point search_point(const struct search *search, int32_t key)
{
    return is_jumping(&search->problem.method) ? jumps_point(&search->cache.jumps, key)
                                               : point_of_cell(search->problem.map, key);
}

static int32_t key_of(struct search *search, struct point at)
{
    return is_jumping(&search->problem.method) ? jumps_place(&search->cache.jumps, at)
                                               : cost_map_cell(search->problem.map, at);
}

/* Notes a route through `cell` if both sides have reached it and none known is as short. */
static inline void meet(struct search *search, int32_t cell)
{
    const struct frontier *sides = search->sides;
    int64_t g = frontier_g(&sides[SIDE_START], cell) + frontier_g(&sides[SIDE_GOAL], cell);
    if (g < search->meeting_g) {
        search->meeting_key = cell;
        search->meeting_g = g;
    }
}

/* Queues a node, or lowers its rank. For BFS the order of the nodes is the queue. */
static inline void enqueue(struct frontier *side, const struct search_method *method, int32_t node,
                           int64_t g, int32_t h)
{
    if (method->algorithm != SEARCH_BFS) {
        const int64_t f =
            (method->algorithm == SEARCH_GREEDY ? 0 : g) + search_method_weigh(method, h);
        rank_queue_add(&side->queue, node, (uint64_t)f << RANK_H_BITS | (uint64_t)h);
    }
}

static void queue_end(struct search *search, int32_t side, struct point at)
{
    const struct search_method *method = &search->problem.method;
    const int32_t node = frontier_put(&search->sides[side], key_of(search, at), 0, 0);
    enqueue(&search->sides[side], method, node, 0,
            heuristic_estimate(method->heuristic, at, search->problem.goal));
}

void search_start(struct search *search, const struct search_problem *problem)
{
    const struct search_method *method = &problem->method;
    const struct cost_map *map = problem->map;
    assert(search_method_is_tuned(method) && search_method_refusal(method, map) == NULL);
    if (search->sides[SIDE_START].cell_count != map->cell_count) {
        search_free(search);
    }
    search->problem = *problem;
    search->problem.method = search_method_resolve(method);
    search->status = SEARCH_RUNNING;
    search->expanded = 0;
    for (int32_t side = 0; side <= is_bidirectional(method); side++) {
        frontier_reset(&search->sides[side], map->cell_count);
    }
    search->meeting_key = 0;
    search->meeting_g = FRONTIER_UNREACHED;
    if (is_jumping(method)) {
        jump_cache_prepare(&search->cache, map, method->diagonals);
        if (search->jump_nodes == NULL) {
            MEMORY_NEW(search->jump_nodes, map->cell_count);
        }
    }
    if (cost_map_at(map, problem->start) == COST_BLOCKED ||
        cost_map_at(map, problem->goal) == COST_BLOCKED) {
        return;
    }
    queue_end(search, SIDE_START, problem->start);
    search->goal_key = key_of(search, problem->goal);
    if (is_bidirectional(method)) {
        queue_end(search, SIDE_GOAL, problem->goal);
        meet(search, search->goal_key);
    }
}

void search_free(struct search *search)
{
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        frontier_free(&search->sides[side]);
    }
    jump_cache_free(&search->cache);
    free(search->jump_nodes);
    *search = (struct search){0};
}

/* The node that is next on a side, or FRONTIER_NONE. */
static inline int32_t next_node(const struct search *search, const struct search_method *method,
                                struct frontier *side)
{
    if (method->algorithm != SEARCH_BFS) {
        return rank_queue_first(&side->queue)->item;
    }
    const int32_t oldest = FRONTIER_FIRST + search->expanded;
    return oldest < side->node_count ? oldest : FRONTIER_NONE;
}

/* Bidirectional Dijkstra stops once the two least g's add up to the best meeting's length. */
static inline bool sides_are_done(struct search *search)
{
    int64_t least = 0;
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        /* An empty queue gives the greatest rank, whose g is FRONTIER_UNREACHED. */
        least += (int64_t)(rank_queue_first(&search->sides[side].queue)->rank >> RANK_H_BITS);
    }
    return least >= search->meeting_g;
}

static void finish(struct search *search, int32_t meeting_key)
{
    search->meeting_key = meeting_key;
    search->status = meeting_key != 0 ? SEARCH_FOUND : SEARCH_EXHAUSTED;
}

/* The goal's side walks every move backwards, so it pays for the cell that it leaves. */
static inline int32_t move_cost(const struct cost_map *map, const struct search_method *method,
                                int32_t which, int32_t from, int32_t move)
{
    if (method->algorithm == SEARCH_BFS) {
        return SEARCH_STRAIGHT;
    }
    int32_t length = move_length(move);
    if (map->weighted_cells == 0) {
        return length;
    }
    return map->costs[from + (which == SIDE_GOAL ? 0 : map->offsets[move])] * length;
}

/* Whether a cell keeps the route that it has, even if a shorter one turns up. */
static inline bool is_settled(const struct frontier *side, const struct search_method *method,
                              int32_t key)
{
    if (keeps_first_route(method)) {
        return frontier_node(side, key) != FRONTIER_NONE;
    }
    /* With a consistent heuristic, none turns up for a cell that has been taken. */
    const bool is_consistent =
        method->heuristic == HEURISTIC_OCTILE && method->weight == SEARCH_WEIGHT_ONE;
    return !is_consistent && side->queue.is_taken[frontier_node(side, key)];
}

/*
 * The moves that could improve a neighbour, even at the least cost that a cell can have. Most
 * cannot, and ruling them out by arithmetic avoids branches that would be mispredicted.
 */
static inline uint32_t promising_moves(const struct cost_map *map, const struct frontier *side,
                                       int32_t from, int64_t g)
{
    const uint64_t *labels = &side->labels[from];
    const uint64_t straight = frontier_label(g + SEARCH_STRAIGHT);
    const uint64_t diagonal = frontier_label(g + SEARCH_DIAGONAL);
    uint32_t moves = 0;
#pragma GCC unroll 8
    for (int32_t move = MOVE_COUNT - 1; move >= 0; move--) {
        moves +=
            moves + (labels[map->offsets[move]] < (move_is_diagonal(move) ? diagonal : straight));
    }
    return moves;
}

static inline void relax_neighbours(struct search *search, const struct search_method *method,
                                    int32_t which, int32_t from)
{
    const struct cost_map *map = search->problem.map;
    struct frontier *side = &search->sides[which];
    const struct point at = point_of_cell(map, from);
    const int64_t from_g = frontier_g(side, from);
    uint32_t moves = (method->diagonals ? MOVES_ALL : MOVES_STRAIGHT) & map->exits[from] &
                     promising_moves(map, side, from, from_g);
    for (; moves != 0; moves &= moves - 1) {
        const int32_t move = __builtin_ctz(moves);
        const int32_t cell = from + map->offsets[move];
        const int64_t g = from_g + move_cost(map, method, which, from, move);
        if (frontier_label(g) <= side->labels[cell] || is_settled(side, method, cell)) {
            continue;
        }
        enqueue(
            side, method, frontier_put(side, cell, move, g), g,
            heuristic_estimate(method->heuristic, move_from(at, move, 1), search->problem.goal));
        if (is_bidirectional(method)) {
            meet(search, cell);
        }
        /* When that cell is taken it will look one farther, where nothing has looked yet. */
        __builtin_prefetch(&side->labels[cell + map->offsets[move]]);
        __builtin_prefetch(&map->exits[cell]);
    }
}

static inline void run_moves(struct search *search, const struct search_method *method,
                             int32_t expanded)
{
    while (search->expanded < expanded) {
        const int32_t which = is_bidirectional(method) ? search->expanded % SIDE_COUNT : SIDE_START;
        struct frontier *side = &search->sides[which];
        const int32_t node = next_node(search, method, side);
        if (node == FRONTIER_NONE || (is_bidirectional(method) && sides_are_done(search))) {
            finish(search, search->meeting_key);
            return;
        }
        if (method->algorithm != SEARCH_BFS) {
            rank_queue_take(&side->queue);
        }
        search->expanded++;
        const int32_t cell = frontier_key(side, node);
        if (cell == search->goal_key && !is_bidirectional(method)) {
            finish(search, cell);
            return;
        }
        relax_neighbours(search, method, which, cell);
    }
}

/* As promising_moves(), for a group of jumps. */
static inline uint32_t promising_jumps(const struct frontier *side,
                                       const struct cached_jump group[], int64_t g)
{
    const uint64_t label = frontier_label(g);
    uint32_t jumps = 0;
#pragma GCC unroll 4
    for (int32_t index = JUMP_GROUP - 1; index >= 0; index--) {
        const uint64_t onward = label - ((uint64_t)group[index].length << FRONTIER_NODE_BITS);
        jumps += jumps + (side->labels[group[index].place] < onward);
    }
    return jumps;
}

/* The list is of one group at most. */
static inline void relax_jumps(struct search *search, const struct search_method *method,
                               int32_t from, int64_t from_g, struct jump_list list)
{
    struct frontier *side = &search->sides[SIDE_START];
    uint32_t left = promising_jumps(side, list.jumps, from_g) & ~(UINT32_MAX << list.count);
    for (; left != 0; left &= left - 1) {
        struct cached_jump *jump = &list.jumps[(uint32_t)__builtin_ctz(left)];
        if (is_settled(side, method, jump->place)) {
            continue;
        }
        const uint32_t onward = jump_cache_follow(&search->cache, jump);
        const struct point at = {jump->x, jump->y};
        const int32_t h = heuristic_estimate(method->heuristic, at, search->problem.goal);
        const int64_t g = from_g + jump->length;
        const int32_t node = frontier_put(side, jump->place, 0, g);
        search->jump_nodes[node] = (struct jump_node){from, onward};
        enqueue(side, method, node, g, h);
    }
}

/* The slow case: the jumps of a node that has no link, or is near the goal. */
static struct jump_list ask_for_jumps(struct search *search, int32_t node)
{
    const struct frontier *side = &search->sides[SIDE_START];
    const int32_t parent = node == FRONTIER_FIRST ? node : search->jump_nodes[node].parent;
    return jump_cache_list(&search->cache, frontier_key(side, parent), frontier_key(side, node),
                           search->goal_key);
}

/* Of the places that a node's first jumps lead to. The jumps themselves were prefetched earlier. */
static inline void prefetch_labels(const struct search *search, int32_t node)
{
    const struct jump_list list = jump_link_list(&search->cache, search->jump_nodes[node].onward);
#pragma GCC unroll 3
    for (int32_t index = 0; index < JUMP_GROUP - 1; index++) {
        __builtin_prefetch(&search->sides[SIDE_START].labels[list.jumps[index].place]);
    }
}

static inline void run_jumps(struct search *search, const struct search_method *method,
                             int32_t expanded)
{
    struct frontier *side = &search->sides[SIDE_START];
    while (search->expanded < expanded) {
        const struct rank_entry *first = rank_queue_first(&side->queue);
        const int32_t node = first->item;
        const int32_t h = (int32_t)(first->rank % (1U << RANK_H_BITS));
        const int64_t g = (int64_t)(first->rank >> RANK_H_BITS) - search_method_weigh(method, h);
        if (node == FRONTIER_NONE) {
            finish(search, 0);
            return;
        }
        rank_queue_take(&side->queue);
        search->expanded++;
        prefetch_labels(search, rank_queue_guess(&side->queue));
        const uint32_t link = search->jump_nodes[node].onward;
        struct jump_list list = jump_link_list(&search->cache, link);
        /* No heuristic counts more than two straight moves for a move. */
        const bool may_reach_goal = h <= jump_link_reach(link) * 2 * SEARCH_STRAIGHT;
        if (__builtin_expect(may_reach_goal || !jump_link_is_set(link), 0)) {
            if (frontier_key(side, node) == search->goal_key) {
                finish(search, search->goal_key);
                return;
            }
            list = ask_for_jumps(search, node);
        }
        for (; list.count > JUMP_GROUP; list.count -= JUMP_GROUP, list.jumps += JUMP_GROUP) {
            relax_jumps(search, method, node, g, (struct jump_list){list.jumps, JUMP_GROUP});
        }
        relax_jumps(search, method, node, g, list);
    }
}

static inline bool is_same(const struct search_method *a, const struct search_method *b)
{
    return a->algorithm == b->algorithm && a->heuristic == b->heuristic && a->weight == b->weight &&
           a->diagonals == b->diagonals;
}

/*
 * The method is passed down beside the search so that, for plain A* and jump point search, the
 * compiler can make a copy of the same code with every test of it decided.
 */
__attribute__((flatten)) void search_run(struct search *search, int32_t expanded)
{
    static const struct search_method astar = {.algorithm = SEARCH_ASTAR,
                                               .heuristic = HEURISTIC_OCTILE,
                                               .weight = SEARCH_WEIGHT_ONE,
                                               .diagonals = true};
    static const struct search_method jps = {.algorithm = SEARCH_JPS,
                                             .heuristic = HEURISTIC_OCTILE,
                                             .weight = SEARCH_WEIGHT_ONE,
                                             .diagonals = true};
    const struct search_method *own = &search->problem.method;
    if (search->status != SEARCH_RUNNING) {
        return;
    }
    if (is_same(own, &astar)) {
        run_moves(search, &astar, expanded);
    } else if (is_same(own, &jps)) {
        run_jumps(search, &jps, expanded);
    } else if (is_jumping(own)) {
        run_jumps(search, own, expanded);
    } else {
        run_moves(search, own, expanded);
    }
}

static int32_t parent_of(const struct search *search, const struct frontier *side, int32_t node)
{
    if (is_jumping(&search->problem.method)) {
        return search->jump_nodes[node].parent;
    }
    const int32_t offset = search->problem.map->offsets[frontier_move(side, node)];
    return frontier_node(side, frontier_key(side, node) - offset);
}

/* Appends the cells that lead from the meeting, which is left out, to where a side began. */
static void follow_parents(const struct search *search, int32_t which, struct search_route *route)
{
    const struct frontier *side = &search->sides[which];
    for (int32_t node = frontier_node(side, search->meeting_key); node != FRONTIER_FIRST;) {
        node = parent_of(search, side, node);
        search_route_extend(route, &search->problem.method,
                            search_point(search, frontier_key(side, node)));
    }
}

void search_read_route(const struct search *search, struct search_route *route)
{
    search_route_clear(route);
    if (search->status != SEARCH_FOUND) {
        return;
    }
    search_route_extend(route, &search->problem.method, search_point(search, search->meeting_key));
    follow_parents(search, SIDE_START, route);
    search_route_reverse(route);
    if (is_bidirectional(&search->problem.method)) {
        follow_parents(search, SIDE_GOAL, route);
    }
    search_route_measure(route, &search->problem);
}
