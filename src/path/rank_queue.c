#include "path/rank_queue.h"

#include <stddef.h>
#include <stdlib.h>

#include "base/macros.h"
#include "base/memory.h"

enum {
    SPARES_AT_ONCE = 64,
};

/* Empties a bucket. Its list is now the caller's. */
static inline int32_t take_list(struct rank_queue *queue, uint32_t bucket)
{
    const int32_t first = queue->buckets[bucket];
    queue->buckets[bucket] = 0;
    queue->used[bucket / RANK_WORD_BITS] &= ~(UINT64_C(1) << bucket % RANK_WORD_BITS);
    return first;
}

/* Doubles the room for linked entries. The stack gets as much, so that it can take any bucket. */
static void grow(struct rank_queue *queue)
{
    const ptrdiff_t height = queue->stack != NULL ? queue->top - queue->stack : 0;
    const size_t capacity = queue->linked_capacity > 0 ? 2 * (size_t)queue->linked_capacity
                                                       : 2 * (size_t)SPARES_AT_ONCE;
    queue->linked = memory_resize_unset(queue->linked, capacity, sizeof *queue->linked);
    queue->linked_capacity = (int32_t)capacity;
    queue->stack = memory_resize_unset(queue->stack, capacity, sizeof *queue->stack);
    queue->stack[0] = (struct rank_entry){.rank = UINT64_MAX};
    queue->top = &queue->stack[height];
    queue->stack_last = &queue->stack[capacity - 1];
}

void rank_queue_reset(struct rank_queue *queue, int32_t limit, int32_t had)
{
    if (queue->item_limit != limit) {
        rank_queue_free(queue);
        queue->item_limit = limit;
        MEMORY_NEW(queue->is_taken, limit);
        MEMORY_NEW(queue->buckets, RANK_BUCKET_COUNT);
        grow(queue);
    } else {
        MEMORY_CLEAR(queue->is_taken, had);
    }
    for (int32_t word = 0; word < COUNT_OF(queue->used); word++) {
        while (queue->used[word] != 0) {
            const int32_t bucket = word * RANK_WORD_BITS + __builtin_ctzll(queue->used[word]);
            take_list(queue, (uint32_t)bucket);
        }
    }
    queue->top = queue->stack;
    queue->floor = 0;
    queue->linked_count = 1;
    queue->spare = 0;
    queue->heap_count = 0;
    queue->heap_rank = UINT64_MAX;
}

void rank_queue_free(struct rank_queue *queue)
{
    free(queue->is_taken);
    free(queue->stack);
    free(queue->buckets);
    free(queue->linked);
    free(queue->heap);
    MEMORY_CLEAR(queue, 1);
}

void rank_queue_add_spares(struct rank_queue *queue)
{
    if (queue->linked_count + SPARES_AT_ONCE > queue->linked_capacity) {
        grow(queue);
    }
    for (int32_t left = SPARES_AT_ONCE; left > 0; left--) {
        queue->linked[queue->linked_count].next = queue->spare;
        queue->spare = queue->linked_count++;
    }
}

/* Compares by rank and then by item, with no branch to mispredict. */
static inline bool is_ahead(struct rank_entry a, struct rank_entry b)
{
    return a.rank < b.rank + (a.item < b.item);
}

static inline void sift_up(struct rank_entry heap[], ptrdiff_t place, struct rank_entry entry)
{
    for (; place > 0 && is_ahead(entry, heap[(place - 1) >> 1]); place = (place - 1) >> 1) {
        heap[place] = heap[(place - 1) >> 1];
    }
    heap[place] = entry;
}

static void heap_add(struct rank_queue *queue, int32_t item, uint64_t rank)
{
    MEMORY_RESERVE(queue->heap, queue->heap_capacity, queue->heap_count + 1);
    sift_up(queue->heap, queue->heap_count++, (struct rank_entry){rank, item, 0});
    queue->heap_rank = queue->heap[0].rank;
}

/*
 * Moves the heap's first to the stack. In Floyd's bottom-up deletion the hole sinks to a leaf, at
 * one comparison a level, and then the last entry fills it and sifts up, which is seldom far.
 */
__attribute__((noinline)) static void stack_from_heap(struct rank_queue *queue)
{
    if (queue->top == queue->stack_last) {
        grow(queue);
    }
    struct rank_entry *heap = queue->heap;
    *++queue->top = heap[0];
    const ptrdiff_t last = --queue->heap_count;
    ptrdiff_t place = 0;
    for (ptrdiff_t child = 1; child < last; child = 2 * place + 1) {
        child += is_ahead(heap[child + 1], heap[child]);
        heap[place] = heap[child];
        place = child;
    }
    sift_up(heap, place, heap[last]);
    queue->heap_rank = last > 0 ? heap[0].rank : UINT64_MAX;
}

/* A step of insertion sort, which the caller ends by raising `top`. Fails if it would take long. */
static inline bool insert(const struct rank_entry stack[], struct rank_entry *top,
                          struct rank_entry entry)
{
    if (top - stack > RANK_STACK_DEPTH && is_ahead(top[-RANK_STACK_DEPTH], entry)) {
        return false;
    }
    for (; is_ahead(*top, entry); top--) {
        top[1] = top[0];
    }
    top[1].rank = entry.rank;
    top[1].item = entry.item;
    return true;
}

void rank_queue_add_outside_ring(struct rank_queue *queue, int32_t item, uint64_t rank)
{
    if (rank >> RANK_BUCKET_SHIFT <= queue->floor && queue->top < queue->stack_last &&
        insert(queue->stack, queue->top, (struct rank_entry){rank, item, 0})) {
        queue->top++;
    } else {
        heap_add(queue, item, rank);
    }
}

/* The lowest bucket of the ring that has a list, counted like `floor`; UINT64_MAX if none has. */
static inline uint64_t lowest_level(const struct rank_queue *queue)
{
    for (uint64_t level = queue->floor + 1; level < queue->floor + RANK_BUCKET_COUNT;) {
        const uint32_t bucket = level % RANK_BUCKET_COUNT;
        const uint64_t bits = queue->used[bucket / RANK_WORD_BITS] >> bucket % RANK_WORD_BITS;
        if (bits != 0) {
            return level + (uint32_t)__builtin_ctzll(bits);
        }
        level += RANK_WORD_BITS - bucket % RANK_WORD_BITS;
    }
    return UINT64_MAX;
}

/* Raises `floor` to a bucket, and sorts that bucket's entries onto the stack, which is empty. */
static inline void open_bucket(struct rank_queue *queue, uint64_t level)
{
    const int32_t first = take_list(queue, level % RANK_BUCKET_COUNT);
    struct rank_entry *const stack = queue->stack;
    struct rank_entry *top = stack;
    struct rank_entry *entry = NULL;
    int32_t index = first;
    do {
        entry = &queue->linked[index];
        index = entry->next;
        /* To spare a branch, an outdated entry gets rank 0, and is left above the top. */
        const bool waits = !queue->is_taken[entry->item];
        if (insert(stack, top, (struct rank_entry){entry->rank * waits, entry->item, 0})) {
            top += waits;
        } else {
            heap_add(queue, entry->item, entry->rank);
        }
    } while (index != 0);
    entry->next = queue->spare;
    queue->spare = first;
    queue->top = top;
    queue->floor = level;
}

/* Brings the first item, if there is one, to the top of the stack. */
void rank_queue_settle(struct rank_queue *queue)
{
    for (;;) {
        const struct rank_entry *top = queue->top;
        if (top == queue->stack) {
            const uint64_t in_ring = lowest_level(queue);
            const uint64_t in_heap = queue->heap_rank >> RANK_BUCKET_SHIFT;
            if (in_ring <= in_heap) {
                open_bucket(queue, in_ring);
            } else if (queue->heap_count > 0) {
                queue->floor = in_heap > queue->floor ? in_heap : queue->floor;
                stack_from_heap(queue);
            } else {
                return;
            }
        } else if (queue->heap_rank <= top->rank && is_ahead(queue->heap[0], *top)) {
            stack_from_heap(queue);
        } else if (queue->is_taken[top->item]) {
            queue->top--;
        } else {
            return;
        }
    }
}
