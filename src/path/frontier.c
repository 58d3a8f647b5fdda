#include "path/frontier.h"

#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"

void frontier_reset(struct frontier *frontier, int32_t cell_count, bool ranked)
{
    if (frontier->cell_count == cell_count) {
        for (int32_t node = 1; node < frontier->node_count; node++) {
            frontier->node_of[frontier->nodes[node].cell] = FRONTIER_NONE;
        }
    } else {
        frontier_free(frontier);
        MEMORY_NEW(frontier->node_of, cell_count);
        MEMORY_RESERVE(frontier->nodes, frontier->node_capacity, 1);
        frontier->cell_count = cell_count;
    }
    frontier->nodes[FRONTIER_NONE] = (struct search_node){.g = INT64_MAX / 2};
    frontier->node_count = 1;
    frontier->waiting = 0;
    frontier->ranked = ranked;
}

void frontier_free(struct frontier *frontier)
{
    free(frontier->node_of);
    free(frontier->nodes);
    free(frontier->heap);
    *frontier = (struct frontier){0};
}

/* Rank, then age, with no branch for the processor to guess wrong. */
static inline bool is_ahead(struct ranked_node a, struct ranked_node b)
{
    return a.rank < b.rank + (a.node < b.node);
}

static inline void settle(struct frontier *frontier, int32_t place, struct ranked_node entry)
{
    frontier->heap[place] = entry;
    frontier->nodes[entry.node].place = place;
}

static inline void rise(struct frontier *frontier, int32_t place, struct ranked_node entry)
{
    while (place > 1 && is_ahead(entry, frontier->heap[place >> 1])) {
        settle(frontier, place, frontier->heap[place >> 1]);
        place >>= 1;
    }
    settle(frontier, place, entry);
}

/*
 * Puts `entry` in for whatever is at `place`. The gap sinks all the way before the entry rises:
 * it usually belongs near the bottom, and this way down takes one comparison a level.
 */
static inline void replace(struct frontier *frontier, int32_t place, struct ranked_node entry)
{
    const struct ranked_node *heap = frontier->heap;
    const int32_t last = frontier->waiting;
    int32_t child = 2 * place;
    for (; child < last; child = 2 * place) {
        child += is_ahead(heap[child + 1], heap[child]);
        settle(frontier, place, heap[child]);
        place = child;
    }
    if (child == last) {
        settle(frontier, place, heap[child]);
        place = child;
    }
    rise(frontier, place, entry);
}

static inline void enqueue(struct frontier *frontier, int32_t node, uint64_t rank)
{
    frontier->waiting++;
    if (!frontier->ranked) {
        frontier->nodes[node].place = 0;
        return;
    }
    if (frontier->waiting >= frontier->heap_capacity) {
        MEMORY_RESERVE(frontier->heap, frontier->heap_capacity, frontier->waiting + 1);
    }
    rise(frontier, frontier->waiting, (struct ranked_node){rank, node});
}

static inline void dequeue(struct frontier *frontier, int32_t node)
{
    int32_t place = frontier->nodes[node].place;
    frontier->nodes[node].place = FRONTIER_TAKEN;
    frontier->waiting--;
    if (frontier->ranked && place <= frontier->waiting) {
        replace(frontier, place, frontier->heap[frontier->waiting + 1]);
    }
}

int32_t frontier_add(struct frontier *frontier, const struct search_node *node, uint64_t rank)
{
    if (frontier->node_count == frontier->node_capacity) {
        MEMORY_RESERVE(frontier->nodes, frontier->node_capacity, frontier->node_count + 1);
    }
    int32_t added = frontier->node_count++;
    frontier->nodes[added] = *node;
    frontier->node_of[node->cell] = added;
    enqueue(frontier, added, rank);
    return added;
}

void frontier_drop_newest(struct frontier *frontier)
{
    int32_t node = --frontier->node_count;
    frontier->node_of[frontier->nodes[node].cell] = FRONTIER_NONE;
    dequeue(frontier, node);
}

void frontier_rerank(struct frontier *frontier, int32_t node, uint64_t rank)
{
    int32_t place = frontier->nodes[node].place;
    if (rank <= frontier->heap[place].rank) {
        rise(frontier, place, (struct ranked_node){rank, node});
    } else {
        replace(frontier, place, (struct ranked_node){rank, node});
    }
}

int32_t frontier_take(struct frontier *frontier)
{
    int32_t node = frontier_first(frontier);
    dequeue(frontier, node);
    return node;
}

void frontier_put_back(struct frontier *frontier, int32_t node, uint64_t rank)
{
    enqueue(frontier, node, rank);
}

static bool node_is_ahead(const struct frontier *frontier, int32_t a, int32_t b)
{
    return is_ahead(frontier->heap[frontier->nodes[a].place],
                    frontier->heap[frontier->nodes[b].place]);
}

int32_t frontier_list(const struct frontier *frontier, int32_t nodes[], int32_t limit)
{
    int32_t count = int_min(limit, frontier->waiting);
    if (!frontier->ranked) {
        for (int32_t index = 0; index < count; index++) {
            nodes[index] = frontier_first(frontier) + index;
        }
        return count;
    }
    /* An insertion sort that lets the tail fall off: few entries of a heap get far. */
    for (int32_t place = 1; place <= frontier->waiting; place++) {
        int32_t node = frontier->heap[place].node;
        int32_t index = int_min(place - 1, count);
        for (; index > 0 && node_is_ahead(frontier, node, nodes[index - 1]); index--) {
            if (index < count) {
                nodes[index] = nodes[index - 1];
            }
        }
        if (index < count) {
            nodes[index] = node;
        }
    }
    return count;
}

int32_t frontier_count_ahead(const struct frontier *frontier, int32_t node)
{
    if (!frontier->ranked) {
        return node - frontier_first(frontier);
    }
    int32_t ahead = 0;
    for (int32_t place = 1; place <= frontier->waiting; place++) {
        ahead += node_is_ahead(frontier, frontier->heap[place].node, node);
    }
    return ahead;
}
