/*
 * The cells that one search has reached, and the queue of those that it has yet to take.
 *
 * Nodes come from a pool in the order in which cells are reached, so a node's number is its age
 * and the pool itself is a first-in, first-out queue. A ranked frontier keeps a binary heap too.
 * Its order is total (rank, then age), so the heap's shape never shows in a result and every
 * operation has an exact inverse. Emptying costs what the last search touched, not the map's size.
 */
#ifndef REDOUBT_PATH_FRONTIER_H
#define REDOUBT_PATH_FRONTIER_H

#include <stdbool.h>
#include <stdint.h>

enum {
    FRONTIER_NONE =
        0, /* a real node, farther than any other, so a comparison needs no special case */
    FRONTIER_TAKEN = -1,
};

struct search_node {
    int64_t g; /* the length of the best way here so far */
    int32_t cell;
    int32_t parent; /* a node */
    int32_t place;  /* in the heap, or FRONTIER_TAKEN */
    int16_t x;
    int16_t y;
};

struct ranked_node {
    uint64_t rank;
    int32_t node;
};

/* Zeroed, a frontier may be reset. */
struct frontier {
    int32_t *node_of; /* by cell */
    int32_t cell_count;
    struct search_node *nodes;
    int32_t node_count; /* with FRONTIER_NONE */
    int32_t node_capacity;
    struct ranked_node *heap; /* from 1 */
    int32_t heap_capacity;
    int32_t waiting;
    bool ranked;
};

void frontier_reset(struct frontier *frontier, int32_t cell_count, bool ranked);
void frontier_free(struct frontier *frontier);

/* Queues a cell that has no node yet. Pointers to nodes do not survive this. */
int32_t frontier_add(struct frontier *frontier, const struct search_node *node, uint64_t rank);

/* Takes back the latest frontier_add(). */
void frontier_drop_newest(struct frontier *frontier);

/* Moves a waiting node of a ranked frontier. */
void frontier_rerank(struct frontier *frontier, int32_t node, uint64_t rank);

/* The node that is next. One must be waiting. */
static inline int32_t frontier_first(const struct frontier *frontier)
{
    return frontier->ranked ? frontier->heap[1].node : frontier->node_count - frontier->waiting;
}

int32_t frontier_take(struct frontier *frontier);

/* Takes back the latest frontier_take(). */
void frontier_put_back(struct frontier *frontier, int32_t node, uint64_t rank);

/* Lists up to `limit` waiting nodes in the order in which they would leave. Returns how many. */
int32_t frontier_list(const struct frontier *frontier, int32_t nodes[], int32_t limit);

/* How many waiting nodes are ahead of this one. */
int32_t frontier_count_ahead(const struct frontier *frontier, int32_t node);

#endif
