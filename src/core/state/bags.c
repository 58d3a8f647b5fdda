#include "core/state/bags.h"

#include <stdlib.h>

#include "base/cache.h"
#include "base/memory.h"

enum {
    /* A page is filled again only if it has this much room, so that pages are seldom turned. */
    LEAST_ROOM = BAG_PAGE_ENTRIES / 2,
};

static void reserve(struct bags *bags, int32_t pages)
{
    if (pages > bags->capacity) {
        int32_t had = bags->capacity;
        MEMORY_RESERVE(bags->pages, bags->capacity, pages);
        CACHE_RESIZE_ALIGNED(bags->entries, had * BAG_PAGE_ENTRIES,
                             bags->capacity * BAG_PAGE_ENTRIES);
    }
}

void bags_init(struct bags *bags, int32_t slots, int32_t bag_count)
{
    *bags = (struct bags){.free_page = NONE};
    reserve(bags, slots / (BAG_PAGE_ENTRIES - LEAST_ROOM) + int_min(slots, bag_count));
}

void bags_free(struct bags *bags)
{
    free(bags->pages);
    free(bags->entries);
}

void bags_copy(struct bags *to, const struct bags *from)
{
    reserve(to, from->span);
    MEMORY_COPY(to->pages, from->pages, from->span);
    MEMORY_COPY(to->entries, from->entries, from->span * BAG_PAGE_ENTRIES);
    to->span = from->span;
    to->free_page = from->free_page;
}

void bags_prefetch_pages(const struct bags *bags)
{
    for (int32_t page = 0; page < bags->span;
         page += CACHE_LINE_BYTES / (int32_t)sizeof *bags->pages) {
        cache_prefetch(&bags->pages[page]);
    }
}

static int32_t take_page(struct bags *bags)
{
    int32_t page = bags->free_page;
    if (page == NONE) {
        reserve(bags, bags->span + 1);
        return bags->span++;
    }
    bags->free_page = bags->pages[page].next;
    return page;
}

/* Next fit: the page after this one was filled longest ago, and so is likely to have most room. */
int32_t bags_turn_page(struct bags *bags, int32_t bag)
{
    if (bag == NONE) {
        int32_t page = take_page(bags);
        bags->pages[page] = (struct bag_page){.next = page, .previous = page};
        return page;
    }
    int32_t oldest = bags->pages[bag].next;
    if (__builtin_popcount(~bags->pages[oldest].used) >= LEAST_ROOM) {
        bags_prefetch_entries(bags, bags->pages[oldest].next);
        return oldest;
    }
    int32_t page = take_page(bags);
    bags->pages[page] = (struct bag_page){.next = oldest, .previous = bag};
    bags->pages[bag].next = page;
    bags->pages[oldest].previous = page;
    bags_prefetch_entries(bags, bags->free_page != NONE ? bags->free_page : page);
    return page;
}

int32_t bags_drop_page(struct bags *bags, int32_t bag, int32_t page)
{
    struct bag_page dropped = bags->pages[page];
    bags->pages[dropped.previous].next = dropped.next;
    bags->pages[dropped.next].previous = dropped.previous;
    bags->pages[page].next = bags->free_page;
    bags->free_page = page;
    bags_prefetch_entries(bags, page);
    if (page != bag) {
        return bag;
    }
    return dropped.previous != page ? dropped.previous : NONE;
}
