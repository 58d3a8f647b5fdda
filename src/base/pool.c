#include "base/pool.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/integer.h"

enum {
    /* Up to this length, insertion sort beats radix sort. */
    SHORT_LIST = 48,
    BUCKETS = 256,
};

/* A link of the free list is -(slot + 1), so that 0 ends the list and no link looks like an id. */

static void grow(struct pool *pool, int32_t capacity)
{
    MEMORY_RESIZE(pool->ids, pool->capacity, capacity);
    pool->capacity = capacity;
}

void pool_init(struct pool *pool, int32_t reserve, int32_t limit)
{
    assert(reserve > 0 && limit > 0);
    *pool = (struct pool){.limit = limit};
    grow(pool, int_min(reserve, limit));
}

void pool_free(struct pool *pool)
{
    free(pool->ids);
    *pool = (struct pool){0};
}

void pool_copy(struct pool *to, const struct pool *from)
{
    if (to->capacity < from->capacity) {
        grow(to, from->capacity);
    }
    struct pool kept = *to;
    *to = *from;
    to->ids = kept.ids;
    to->capacity = kept.capacity;
    memcpy(to->ids, from->ids, (size_t)from->span * sizeof *to->ids);
    if (kept.span > from->span) {
        memset(to->ids + from->span, 0, (size_t)(kept.span - from->span) * sizeof *to->ids);
    }
}

struct handle pool_take(struct pool *pool)
{
    assert(!pool_is_full(pool));
    return pool_take_again(pool, ++pool->last_id);
}

struct handle pool_take_again(struct pool *pool, int32_t id)
{
    assert(pool->active < pool->limit && id > 0 && id <= pool->last_id);
    int32_t slot;
    if (pool->free_link != 0) {
        slot = -pool->free_link - 1;
        pool->free_link = pool->ids[slot];
    } else {
        if (pool->span == pool->capacity) {
            grow(pool, int_min(2 * pool->capacity, pool->limit));
        }
        slot = pool->span++;
    }
    pool->active++;
    pool->ids[slot] = id;
    return pool_handle(pool, slot);
}

void pool_release(struct pool *pool, int32_t slot)
{
    assert(pool_is_live(pool, slot));
    pool->ids[slot] = pool->free_link;
    pool->free_link = -(slot + 1);
    pool->active--;
}

void pool_list(const struct pool *pool, struct handle handles[])
{
    int32_t count = 0;
    POOL_FOR_EACH (slot, pool) {
        handles[count++] = pool_handle(pool, slot);
    }
    handles_sort(handles, count);
}

void handles_copy(struct handles *to, const struct handles *from)
{
    MEMORY_RESERVE(to->items, to->capacity, from->count);
    MEMORY_COPY(to->items, from->items, from->count);
    to->count = from->count;
}

static void insertion_sort(struct handle handles[], int32_t count)
{
    for (int32_t sorted = 1; sorted < count; sorted++) {
        struct handle next = handles[sorted];
        int32_t at = sorted;
        for (; at > 0 && handles[at - 1].id > next.id; at--) {
            handles[at] = handles[at - 1];
        }
        handles[at] = next;
    }
}

/* Equal shares of a range of ids, each 1 << `shift` wide. */
struct buckets {
    int32_t lowest_id;
    int32_t shift;
    int32_t ends[BUCKETS];
};

static uint32_t bucket_of(const struct buckets *buckets, int32_t id)
{
    return ((uint32_t)id - (uint32_t)buckets->lowest_id) >> buckets->shift;
}

static void fit_buckets(struct buckets *buckets, const struct handle handles[], int32_t count)
{
    int32_t lowest_id = INT32_MAX;
    int32_t highest_id = INT32_MIN;
    for (int32_t i = 0; i < count; i++) {
        lowest_id = int_min(lowest_id, handles[i].id);
        highest_id = int_max(highest_id, handles[i].id);
    }
    *buckets = (struct buckets){.lowest_id = lowest_id};
    while (bucket_of(buckets, highest_id) >= BUCKETS) {
        buckets->shift++;
    }
    for (int32_t i = 0; i < count; i++) {
        buckets->ends[bucket_of(buckets, handles[i].id)]++;
    }
    for (int32_t bucket = 1; bucket < BUCKETS; bucket++) {
        buckets->ends[bucket] += buckets->ends[bucket - 1];
    }
}

/* Permutes in place: each handle goes to its bucket, and the one that it displaces goes next. */
static void distribute(const struct buckets *buckets, struct handle handles[])
{
    int32_t next[BUCKETS] = {0};
    memcpy(next + 1, buckets->ends, sizeof next - sizeof *next);
    for (uint32_t bucket = 0; bucket < BUCKETS; bucket++) {
        while (next[bucket] < buckets->ends[bucket]) {
            struct handle held = handles[next[bucket]];
            uint32_t home = bucket_of(buckets, held.id);
            for (; home != bucket; home = bucket_of(buckets, held.id)) {
                struct handle displaced = handles[next[home]];
                handles[next[home]++] = held;
                held = displaced;
            }
            handles[next[bucket]++] = held;
        }
    }
}

/*
 * American flag sort: an in-place radix sort, most significant digit first, at most four calls
 * deep. Not qsort(), which may allocate, as a tick must not.
 */
void handles_sort(struct handle handles[], int32_t count)
{
    if (count <= SHORT_LIST) {
        insertion_sort(handles, count);
        return;
    }
    struct buckets buckets;
    fit_buckets(&buckets, handles, count);
    distribute(&buckets, handles);
    int32_t start = 0;
    for (int32_t bucket = 0; buckets.shift > 0 && bucket < BUCKETS; bucket++) {
        handles_sort(handles + start, buckets.ends[bucket] - start);
        start = buckets.ends[bucket];
    }
}
