/*
 * A generational slot allocator, for arrays that the owner keeps. A pool starts with a reserve and
 * doubles on demand up to its limit; an entity keeps its slot unless the owner packs them.
 *
 * Each entity gets a serial id, from 1 and never reused, which is also its slot's generation: a
 * handle to a dead entity stays dead whoever takes the slot. Slot numbers are not part of the
 * game's state, so nothing may depend on the order of slots.
 */
#ifndef REDOUBT_BASE_POOL_H
#define REDOUBT_BASE_POOL_H

#include <stdbool.h>
#include <stdint.h>

#include "base/memory.h"

/* Zeroed, a handle refers to nothing. */
struct handle {
    int32_t slot;
    int32_t id;
};

/* Stands for any entity that has died: it is not the zero handle, yet no pool holds it. */
#define HANDLE_GONE ((struct handle){0, -1})

struct pool {
    int32_t *ids; /* by slot: the id, or for a free slot a link of the free list, 0 or less */
    int32_t capacity;
    int32_t limit;
    int32_t span; /* every slot from here on is as new */
    int32_t active;
    int32_t last_id;
    int32_t free_link;
};

void pool_init(struct pool *pool, int32_t reserve, int32_t limit);
void pool_free(struct pool *pool);

/* Makes `to`, which is initialised or zeroed, equal to `from`. It never loses capacity. */
void pool_copy(struct pool *to, const struct pool *from);

static inline bool pool_is_full(const struct pool *pool)
{
    return pool->active == pool->limit || pool->last_id == INT32_MAX;
}

/* Takes a slot of a pool that is not full. If `capacity` grew, the owner grows its arrays. */
struct handle pool_take(struct pool *pool);

/* The same for an entity that is being restored with the id that it had. */
struct handle pool_take_again(struct pool *pool, int32_t id);

void pool_release(struct pool *pool, int32_t slot);

/* Says that the owner has moved every live id to the first slots of `ids`, and zeroed the rest. */
void pool_note_packed(struct pool *pool);

static inline bool pool_is_live(const struct pool *pool, int32_t slot)
{
    return pool->ids[slot] > 0;
}

static inline struct handle pool_handle(const struct pool *pool, int32_t slot)
{
    return (struct handle){slot, pool->ids[slot]};
}

static inline bool pool_holds(const struct pool *pool, struct handle handle)
{
    return handle.id > 0 && pool->ids[handle.slot] == handle.id;
}

/* The first live slot from `slot` on, or `span`. */
static inline int32_t pool_next(const struct pool *pool, int32_t slot)
{
    while (slot < pool->span && !pool_is_live(pool, slot)) {
        slot++;
    }
    return slot;
}

/* Declares `slot` and visits each live one. The body may release it. */
#define POOL_FOR_EACH(slot, pool)                                     \
    for (int32_t(slot) = pool_next((pool), 0); (slot) < (pool)->span; \
         (slot) = pool_next((pool), (slot) + 1))

/* Fills `handles`, which holds `active` of them, in order of id. */
void pool_list(const struct pool *pool, struct handle handles[]);

/* A growing list. Zeroed, it is empty; release `items` with free(). */
struct handles {
    struct handle *items;
    int32_t count;
    int32_t capacity;
};

static inline void handles_add(struct handles *handles, struct handle handle)
{
    MEMORY_RESERVE(handles->items, handles->capacity, handles->count + 1);
    handles->items[handles->count++] = handle;
}

void handles_copy(struct handles *to, const struct handles *from);

/*
 * Sorts those from `first` on by id, in linear time. It works in the list's spare capacity, so it
 * may move `items`, and allocates only at a new peak.
 */
void handles_sort_from(struct handles *handles, int32_t first);

static inline void handles_sort(struct handles *handles)
{
    if (handles->count > 1) {
        handles_sort_from(handles, 0);
    }
}

#endif
