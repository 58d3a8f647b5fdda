/*
 * A search's open and closed sets: the cells that it has reached, and the queue of those that it
 * has yet to take. A cell is known by a key, which is its index or another number below cell_count.
 *
 * Nodes are numbered from 1 in the order in which cells are reached, so the array of nodes is
 * itself BFS's first-in, first-out queue. The other searches use the priority queue, by rank and
 * then by number. A cell takes 13 bytes, in arrays whose pages stay untouched until the search
 * comes to them, and a reset takes time in proportion to what the last search touched.
 */
#ifndef REDOUBT_PATH_FRONTIER_H
#define REDOUBT_PATH_FRONTIER_H

#include <stdbool.h>
#include <stdint.h>

#include "path/cost_map.h"
#include "path/rank_queue.h"

enum {
    FRONTIER_NONE = 0,
    FRONTIER_FIRST = 1,
    FRONTIER_NODE_BITS = 25,
};

/* The g of a cell that has not been reached. No route on the largest map is as long. */
#define FRONTIER_UNREACHED ((int64_t)(UINT64_MAX >> FRONTIER_NODE_BITS))

/* Zeroed, a frontier may be reset. */
struct frontier {
    /*
     * By key: FRONTIER_UNREACHED - g, and below that the cell's node. So a cell that has not been
     * reached has 0, and one comparison tells whether a route is better than the best so far.
     */
    uint64_t *labels;
    int32_t cell_count;
    uint32_t *nodes;    /* each a key times MOVE_COUNT, plus the last move there; 0 for a jump */
    int32_t node_count; /* with FRONTIER_NONE */
    struct rank_queue queue;
};

void frontier_reset(struct frontier *frontier, int32_t cell_count);
void frontier_free(struct frontier *frontier);

/* Greater than a cell's label exactly if `g` is less than the cell's. */
static inline uint64_t frontier_label(int64_t g)
{
    return ~(uint64_t)g << FRONTIER_NODE_BITS;
}

/* The length of the best route to a cell so far. */
static inline int64_t frontier_g(const struct frontier *frontier, int32_t key)
{
    return (int64_t)(~frontier->labels[key] >> FRONTIER_NODE_BITS);
}

/* FRONTIER_NONE for a cell that has not been reached. */
static inline int32_t frontier_node(const struct frontier *frontier, int32_t key)
{
    return (int32_t)(frontier->labels[key] % (1U << FRONTIER_NODE_BITS));
}

static inline int32_t frontier_key(const struct frontier *frontier, int32_t node)
{
    return (int32_t)(frontier->nodes[node] / MOVE_COUNT);
}

static inline int32_t frontier_move(const struct frontier *frontier, int32_t node)
{
    return (int32_t)(frontier->nodes[node] % MOVE_COUNT);
}

/*
 * Gives a cell its first route or a better one, and returns its node. Which of the two it does is
 * hard to predict, so both take the same steps.
 */
static inline int32_t frontier_put(struct frontier *frontier, int32_t key, int32_t move, int64_t g)
{
    const int32_t known = frontier_node(frontier, key);
    const int32_t is_new = known == FRONTIER_NONE;
    const int32_t node = known + is_new * frontier->node_count;
    frontier->node_count += is_new;
    frontier->labels[key] = frontier_label(g) | (uint32_t)node;
    frontier->nodes[node] = (uint32_t)(key * MOVE_COUNT + move);
    return node;
}

#endif
