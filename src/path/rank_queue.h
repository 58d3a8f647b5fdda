/*
 * A priority queue of small numbers, by rank and then by the number itself. That order is total, so
 * how the items happen to be stored never shows in a result.
 *
 * It is a bucket queue, as in Dial's algorithm. A search mostly queues ranks a little above the
 * least, and those wait unsorted in a ring of buckets. The lowest bucket is sorted onto a stack,
 * which also takes any rank below the ring. A binary heap takes those that are beyond the ring or
 * belong deep in the stack, so any ranks work, but usually the heap is empty.
 *
 * Deletion is lazy: lowering a rank adds a second entry. The first is dropped when its turn comes,
 * since the item has been taken by then.
 */
#ifndef REDOUBT_PATH_RANK_QUEUE_H
#define REDOUBT_PATH_RANK_QUEUE_H

#include <stdbool.h>
#include <stdint.h>

enum {
    RANK_BUCKET_SHIFT = 34, /* ranks that agree above this bit share a bucket */
    RANK_BUCKET_COUNT = 256,
    RANK_WORD_BITS = 64,
    RANK_STACK_DEPTH = 64, /* an insertion moves no more entries than this */
};

struct rank_entry {
    uint64_t rank;
    int32_t item; /* from 1 */
    int32_t next; /* in a list of `linked`; 0 ends it */
};

/* Zeroed, it may be reset. */
struct rank_queue {
    bool *is_taken; /* by item */
    int32_t item_limit;

    struct rank_entry *stack; /* from a sentinel with item 0 at the bottom to the first on top */
    struct rank_entry *top;
    struct rank_entry *stack_last; /* that it has room for */

    uint64_t floor;   /* the ring holds the buckets just above this one */
    int32_t *buckets; /* each the first of a list */
    uint64_t used[RANK_BUCKET_COUNT / RANK_WORD_BITS]; /* a bit for each that has a list */
    struct rank_entry *linked;                         /* from 1 */
    int32_t linked_count;
    int32_t linked_capacity;
    int32_t spare; /* the list of those that are in no bucket */

    struct rank_entry *heap;
    int32_t heap_count;
    int32_t heap_capacity;
    uint64_t heap_rank; /* its least; UINT64_MAX if it is empty */
};

/* Empties it, and makes room for the items below `limit`. It has had only those below `had`. */
void rank_queue_reset(struct rank_queue *queue, int32_t limit, int32_t had);
void rank_queue_free(struct rank_queue *queue);

/* For the functions below, which are the quick cases. */
void rank_queue_add_outside_ring(struct rank_queue *queue, int32_t item, uint64_t rank);
__attribute__((cold)) void rank_queue_add_spares(struct rank_queue *queue);
void rank_queue_settle(struct rank_queue *queue);

/* Adds an item, or lowers its rank. One that has been taken cannot come back before a reset. */
static inline void rank_queue_add(struct rank_queue *queue, int32_t item, uint64_t rank)
{
    const uint64_t level = rank >> RANK_BUCKET_SHIFT;
    if (level - queue->floor - 1 < RANK_BUCKET_COUNT - 1) {
        if (queue->spare == 0) {
            rank_queue_add_spares(queue);
        }
        const uint32_t bucket = level % RANK_BUCKET_COUNT;
        const int32_t index = queue->spare;
        queue->spare = queue->linked[index].next;
        queue->linked[index].next = queue->buckets[bucket];
        queue->buckets[bucket] = index;
        queue->linked[index].item = item;
        queue->linked[index].rank = rank;
        queue->used[bucket / RANK_WORD_BITS] |= UINT64_C(1) << bucket % RANK_WORD_BITS;
    } else if (level <= queue->floor && rank < queue->top->rank && queue->top < queue->stack_last) {
        queue->top++;
        queue->top->rank = rank;
        queue->top->item = item;
    } else {
        rank_queue_add_outside_ring(queue, item, rank);
    }
}

/* Its item is 0 if the queue is empty. The entry lasts until something is added. */
static inline const struct rank_entry *rank_queue_first(struct rank_queue *queue)
{
    if (queue->top->rank >= queue->heap_rank || queue->is_taken[queue->top->item]) {
        rank_queue_settle(queue);
    }
    return queue->top;
}

/* Takes out the item that rank_queue_first() has just found. */
static inline void rank_queue_take(struct rank_queue *queue)
{
    queue->is_taken[queue->top->item] = true;
    queue->top--;
}

/* An item that is likely to be next, or 0; for prefetching. */
static inline int32_t rank_queue_guess(const struct rank_queue *queue)
{
    return queue->top->item;
}

#endif
