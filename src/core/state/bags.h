/*
 * Many bags (unordered sets) of slots in one array. A bag is a ring of pages, and a page has a bit
 * for each entry that is in use. An entry never moves, so taking one out only clears its bit, and
 * reads none of the entries, which in a large horde do not fit in the cache.
 *
 * A place is an index in `entries`. A bag is known by the page that it is filling, or NONE if it is
 * empty. No page in a ring is empty.
 */
#ifndef REDOUBT_CORE_STATE_BAGS_H
#define REDOUBT_CORE_STATE_BAGS_H

#include <stdbool.h>
#include <stdint.h>

#include "base/cache.h"
#include "core/units.h"

enum {
    BAG_PAGE_ENTRIES = 32,
};

struct bag_page {
    uint32_t used;
    int32_t next; /* in its ring, or among the free pages */
    int32_t previous;
};

struct bags {
    struct bag_page *pages;
    int32_t *entries; /* BAG_PAGE_ENTRIES for each page */
    int32_t capacity; /* in pages */
    int32_t span;     /* no page from here on has ever been used */
    int32_t free_page;
};

/* With room for `slots` entries among `bag_count` bags, as a rule. It grows on demand. */
void bags_init(struct bags *bags, int32_t slots, int32_t bag_count);
void bags_free(struct bags *bags);
void bags_copy(struct bags *to, const struct bags *from);

/* Before so many changes that most pages will be touched: one pass is cheaper than their misses. */
void bags_prefetch_pages(const struct bags *bags);

/* For a page that is likely to be used next. It is two lines long. */
static inline void bags_prefetch_entries(const struct bags *bags, int32_t page)
{
    const int32_t *entries = &bags->entries[page * BAG_PAGE_ENTRIES];
    cache_prefetch(entries);
    cache_prefetch(entries + BAG_PAGE_ENTRIES - 1);
}

/* For bags_add(): the page to fill next, in a bag that is empty or has filled its page. */
int32_t bags_turn_page(struct bags *bags, int32_t bag);

/* For bags_remove(): frees a page that is empty, and returns what its bag is then known by. */
int32_t bags_drop_page(struct bags *bags, int32_t bag, int32_t page);

/* Returns the slot's place. */
static inline int32_t bags_add(struct bags *bags, int32_t *bag, int32_t slot)
{
    if (*bag == NONE || bags->pages[*bag].used == UINT32_MAX) {
        *bag = bags_turn_page(bags, *bag);
    }
    uint32_t used = bags->pages[*bag].used;
    int32_t place = *bag * BAG_PAGE_ENTRIES + __builtin_ctz(~used);
    bags->pages[*bag].used = used | (used + 1); /* sets the lowest clear bit */
    bags->entries[place] = slot;
    return place;
}

static inline void bags_remove(struct bags *bags, int32_t *bag, int32_t place)
{
    uint32_t page = (uint32_t)place / BAG_PAGE_ENTRIES;
    bags->pages[page].used ^= UINT32_C(1) << (uint32_t)place % BAG_PAGE_ENTRIES;
    if (bags->pages[page].used == 0) {
        *bag = bags_drop_page(bags, *bag, (int32_t)page);
    }
}

struct bag_reader {
    int32_t bag;
    int32_t page;
    uint32_t unread; /* the entries of that page */
};

static inline struct bag_reader bags_read(const struct bags *bags, int32_t bag)
{
    return (struct bag_reader){bag, bag, bag != NONE ? bags->pages[bag].used : 0};
}

/* Gives the next slot, unless all have been read. */
static inline bool bags_next(const struct bags *bags, struct bag_reader *reader, int32_t *slot)
{
    if (reader->unread == 0) {
        if (reader->bag == NONE || bags->pages[reader->page].next == reader->bag) {
            return false;
        }
        reader->page = bags->pages[reader->page].next;
        reader->unread = bags->pages[reader->page].used;
        bags_prefetch_entries(bags, bags->pages[reader->page].next);
    }
    *slot = bags->entries[reader->page * BAG_PAGE_ENTRIES + __builtin_ctz(reader->unread)];
    reader->unread &= reader->unread - 1;
    return true;
}

/* Declares `slot` and visits each in a bag. The outer loop runs once, and only declares it. */
#define BAG_FOR_EACH(slot, bags, bag)                              \
    for (int32_t(slot), once_ = 1; once_ > 0; once_--)             \
        for (struct bag_reader reader_ = bags_read((bags), (bag)); \
             bags_next((bags), &reader_, &(slot));)

#endif
