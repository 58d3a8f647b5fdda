#include "core/state/stacks.h"

#include <stdlib.h>

#include "base/memory.h"

void stacks_init(struct stacks *stacks, int32_t slots, int32_t stack_count)
{
    int32_t pages = slots / (STACKS_PAGE_ENTRIES - 1) + int_min(slots, stack_count);
    *stacks = (struct stacks){.free_page = NONE};
    MEMORY_RESERVE(stacks->entries, stacks->capacity, pages * STACKS_PAGE_ENTRIES);
}

void stacks_free(struct stacks *stacks)
{
    free(stacks->entries);
}

void stacks_copy(struct stacks *to, const struct stacks *from)
{
    MEMORY_RESERVE(to->entries, to->capacity, from->span);
    MEMORY_COPY(to->entries, from->entries, from->span);
    to->span = from->span;
    to->free_page = from->free_page;
}

int32_t stacks_open_page(struct stacks *stacks, int32_t below)
{
    int32_t page = stacks->free_page;
    if (page != NONE) {
        stacks->free_page = stacks->entries[page];
    } else {
        page = stacks->span;
        stacks->span += STACKS_PAGE_ENTRIES;
        MEMORY_RESERVE(stacks->entries, stacks->capacity, stacks->span);
    }
    stacks->entries[page] = below;
    return page;
}
