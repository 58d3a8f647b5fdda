#include "base/pool.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/integer.h"
#include "base/memory.h"

enum {
    /* Up to here sorting by insertion beats the heap. */
    SHORT_LIST = 64,
};

/* A link of the free list is -(slot + 1), so that 0 ends the list and no link looks like an id. */

static void grow(struct pool *pool, int32_t capacity)
{
    pool->ids =
        memory_resize(pool->ids, (size_t)pool->capacity, (size_t)capacity, sizeof *pool->ids);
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

void handles_add(struct handles *handles, struct handle handle)
{
    MEMORY_RESERVE(handles->items, handles->capacity, handles->count + 1);
    handles->items[handles->count++] = handle;
}

void handles_copy(struct handles *to, const struct handles *from)
{
    MEMORY_RESERVE(to->items, to->capacity, from->count);
    MEMORY_COPY(to->items, from->items, from->count);
    to->count = from->count;
}

static void sift_down(struct handle handles[], int32_t at, int32_t count)
{
    struct handle sinking = handles[at];
    for (int32_t child = 2 * at + 1; child < count; child = 2 * at + 1) {
        child += child + 1 < count && handles[child + 1].id > handles[child].id;
        if (handles[child].id <= sinking.id) {
            break;
        }
        handles[at] = handles[child];
        at = child;
    }
    handles[at] = sinking;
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

/* Not the C library's qsort, which may allocate, as a tick must not. */
void handles_sort(struct handle handles[], int32_t count)
{
    if (count <= SHORT_LIST) {
        insertion_sort(handles, count);
        return;
    }
    for (int32_t at = count / 2 - 1; at >= 0; at--) {
        sift_down(handles, at, count);
    }
    for (int32_t end = count - 1; end > 0; end--) {
        struct handle largest = handles[0];
        handles[0] = handles[end];
        handles[end] = largest;
        sift_down(handles, 0, end);
    }
}
