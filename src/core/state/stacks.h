/*
 * Many stacks of slots in one array. Each is an unrolled linked list: a chain of pages of 64 bytes,
 * so that reading a crowded cell costs a cache miss for each page and not for each enemy.
 *
 * A place is an index in `entries`. A stack is known by the place of its top, or NONE if it is
 * empty. The first entry of a page is no slot: it holds the place below, or links the free pages.
 */
#ifndef REDOUBT_CORE_STATE_STACKS_H
#define REDOUBT_CORE_STATE_STACKS_H

#include <stdbool.h>
#include <stdint.h>

#include "core/units.h"

enum {
    STACKS_PAGE_ENTRIES = 16,
};

struct stacks {
    int32_t *entries;
    int32_t capacity;
    int32_t span;      /* no entry from here on has ever been used */
    int32_t free_page; /* its first place, or NONE */
};

/* With room for `slots` entries, however they are shared among the stacks. It grows on demand. */
void stacks_init(struct stacks *stacks, int32_t slots, int32_t stack_count);
void stacks_free(struct stacks *stacks);
void stacks_copy(struct stacks *to, const struct stacks *from);

/* For stacks_push(): starts a page on top of the place `below`, and returns its first place. */
int32_t stacks_open_page(struct stacks *stacks, int32_t below);

static inline bool stacks_starts_page(int32_t place)
{
    return (uint32_t)place % STACKS_PAGE_ENTRIES == 0;
}

/* The next place down a stack, or NONE at its bottom. */
static inline int32_t stacks_below(const struct stacks *stacks, int32_t place)
{
    return stacks_starts_page(place - 1) ? stacks->entries[place - 1] : place - 1;
}

/* Returns the slot's place, which is the new top. An empty stack needs a page as a full one does.
 */
static inline int32_t stacks_push(struct stacks *stacks, int32_t top, int32_t slot)
{
    int32_t place = (stacks_starts_page(top + 1) ? stacks_open_page(stacks, top) : top) + 1;
    stacks->entries[place] = slot;
    return place;
}

/* Drops the top entry, and returns the new top. */
static inline int32_t stacks_pop(struct stacks *stacks, int32_t top)
{
    if (!stacks_starts_page(top - 1)) {
        return top - 1;
    }
    int32_t below = stacks->entries[top - 1];
    stacks->entries[top - 1] = stacks->free_page;
    stacks->free_page = top - 1;
    return below;
}

#endif
