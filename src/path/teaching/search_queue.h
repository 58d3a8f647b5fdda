/*
 * The queue of a teaching search: a pairing heap (Fredman, Sedgewick, Sleator and Tarjan) whose
 * nodes are in a paged array, so that it is cheap to copy. Any node can be removed by its number.
 */
#ifndef REDOUBT_PATH_TEACHING_SEARCH_QUEUE_H
#define REDOUBT_PATH_TEACHING_SEARCH_QUEUE_H

#include <stdint.h>

#include "base/point.h"
#include "path/teaching/paged_array.h"

enum {
    QUEUE_NO_NODE = 0,
    QUEUE_TAILS = 127, /* a prime, by which no two costs of a move leave the same remainder */
};

/* The queue is ordered by these, and then by age. A search may take any cell whose `first` is
 * least. */
struct search_rank {
    int64_t first;
    int64_t second;
};

/* A waiting cell. */
struct queue_node {
    struct search_rank rank;
    int64_t g;
    int32_t age_order; /* no two are equal */
    int32_t changed_at;
    int16_t x;
    int16_t y;

    /* For the queue alone. No child is ahead of its parent. */
    int32_t child;    /* the first */
    int32_t next;     /* sibling, or unused node */
    int32_t previous; /* sibling; of a first child, its parent */
};

/* What is told of a waiting cell. */
struct search_entry {
    struct search_rank rank;
    struct point at;
};

/* Zeroed, it is empty. To copy or free it, copy or free `nodes`. */
struct search_queue {
    struct paged_array nodes; /* from 1 */
    int32_t last_node;
    int32_t first_unused;
    int32_t head;
    int64_t taken_rank;         /* the `first` of the last head that was removed */
    int32_t tails[QUEUE_TAILS]; /* by rise over that rank: the last node added with it */
};

/* Returns the number of a new node, whose other fields are then the caller's to set. */
int32_t search_queue_add(struct search_queue *queue, struct search_rank rank, int32_t age_order);
void search_queue_remove(struct search_queue *queue, int32_t number);

/* Lists up to `limit` nodes in the order in which they would leave. Returns how many. */
int32_t search_queue_list(const struct search_queue *queue, struct search_entry entries[],
                          int32_t limit);

/* From 1. It reads every node that is ahead. */
int32_t search_queue_place(const struct search_queue *queue, int32_t number);

static inline const struct queue_node *search_queue_read(const struct search_queue *queue,
                                                         int32_t number)
{
    return paged_array_read(&queue->nodes, (uint32_t)number, sizeof(struct queue_node));
}

static inline struct queue_node *search_queue_write(struct search_queue *queue, int32_t number)
{
    return paged_array_write(&queue->nodes, (uint32_t)number, sizeof(struct queue_node));
}

static inline struct search_entry queue_node_entry(const struct queue_node *node)
{
    return (struct search_entry){node->rank, {node->x, node->y}};
}

#endif
