#include "base/pool.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/integer.h"

enum {
    /* Up to this length, insertion sort beats radix sort. */
    SHORT_LIST = 24,
    MAX_DIGIT_BITS = 10,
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

void pool_note_packed(struct pool *pool)
{
    pool->span = pool->active;
    pool->free_link = 0;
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

/* One pass of a radix sort: a stable counting sort by some bits of each id less the lowest. */
struct digit {
    uint32_t lowest_id;
    int32_t shift;
    uint32_t mask;
};

static uint32_t digit_of(struct digit digit, struct handle handle)
{
    return ((uint32_t)handle.id - digit.lowest_id) >> digit.shift & digit.mask;
}

static void sort_by_digit(struct handle to[], const struct handle from[], int32_t count,
                          struct digit digit)
{
    int32_t next[1 << MAX_DIGIT_BITS];
    MEMORY_CLEAR(next, digit.mask + 1);
    for (int32_t i = 0; i < count; i++) {
        next[digit_of(digit, from[i])]++;
    }
    int32_t start = 0;
    for (uint32_t value = 0; value <= digit.mask; value++) {
        int32_t tally = next[value];
        next[value] = start;
        start += tally;
    }
    for (int32_t i = 0; i < count; i++) {
        to[next[digit_of(digit, from[i])]++] = from[i];
    }
}

static int32_t bits_in(uint32_t value)
{
    return 32 - __builtin_clz(value | 1);
}

/*
 * Radix sort, least significant digit first, with no branch to mispredict. A digit has about as
 * many values as there are handles. Not qsort(), which may allocate, as a tick must not.
 */
static void radix_sort(struct handle handles[], struct handle spare[], int32_t count)
{
    int32_t lowest_id = INT32_MAX;
    int32_t highest_id = INT32_MIN;
    for (int32_t i = 0; i < count; i++) {
        lowest_id = int_min(lowest_id, handles[i].id);
        highest_id = int_max(highest_id, handles[i].id);
    }
    int32_t key_bits = bits_in((uint32_t)highest_id - (uint32_t)lowest_id);
    int32_t widest = int_min(bits_in((uint32_t)count) + 1, MAX_DIGIT_BITS);
    int32_t passes = (key_bits + widest - 1) / widest;
    int32_t digit_bits = (key_bits + passes - 1) / passes;
    struct handle *sides[] = {handles, spare};
    for (int32_t pass = 0; pass < passes; pass++) {
        struct digit digit = {(uint32_t)lowest_id, pass * digit_bits, (1U << digit_bits) - 1};
        sort_by_digit(sides[1 - pass % 2], sides[pass % 2], count, digit);
    }
    if (passes % 2 == 1) {
        MEMORY_COPY(handles, spare, count);
    }
}

void handles_sort_from(struct handles *handles, int32_t first)
{
    int32_t count = handles->count - first;
    if (count <= SHORT_LIST) {
        insertion_sort(handles->items + first, count);
        return;
    }
    MEMORY_RESERVE(handles->items, handles->capacity, handles->count + count);
    radix_sort(handles->items + first, handles->items + handles->count, count);
}

void pool_list(const struct pool *pool, struct handle handles[])
{
    int32_t count = 0;
    POOL_FOR_EACH (slot, pool) {
        handles[count++] = pool_handle(pool, slot);
    }
    if (count <= SHORT_LIST) {
        insertion_sort(handles, count);
        return;
    }
    struct handle *spare = memory_new_unset((size_t)count, sizeof *spare);
    radix_sort(handles, spare, count);
    free(spare);
}
