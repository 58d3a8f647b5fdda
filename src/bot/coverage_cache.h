/*
 * What weapons cover of the enemies' paths, kept from one analysis to the next. A bot rates the
 * same sites after every purchase, and few purchases move a path. The cache is emptied when a path
 * or a rock does change.
 */
#ifndef REDOUBT_BOT_COVERAGE_CACHE_H
#define REDOUBT_BOT_COVERAGE_CACHE_H

#include "bot/enemy_paths.h"

/* The results of enemy_paths_cover(). They last until the next call that changes the cache. */
struct cover {
    const struct path_coverage *by_path;
    const int32_t *reached;
    int32_t reached_count;
};

struct cover_entry {
    uint32_t weapon_key;
    int32_t next; /* of the same site, or NONE */
    int32_t first_reached;
    int32_t reached_count;
};

/* Zeroed, it is empty. */
struct coverage_cache {
    struct enemy_paths paths; /* a copy of those that the entries are for */
    uint8_t *rocks;           /* by cell, likewise */
    int32_t *first_entries;   /* by cell: the head of the site's list, or NONE */
    int32_t width;
    int32_t height;

    struct cover_entry *entries;
    int32_t entry_count;
    int32_t entry_capacity;
    struct path_coverage *coverages; /* for each entry, one for each path */
    int32_t coverage_capacity;
    int32_t *reached;
    int32_t reached_count;
    int32_t reached_capacity;
};

void coverage_cache_free(struct coverage_cache *cache);

/* Makes it answer for these paths on this board. Earlier entries may be gone afterwards. */
void coverage_cache_refresh(struct coverage_cache *cache, const struct board *board,
                            const struct enemy_paths *paths);

/* The entry for a weapon at a cell of the board, which is added if it is new. */
int32_t coverage_cache_find(struct coverage_cache *cache, const struct board *board,
                            const struct weapon *weapon, struct point at);

static inline struct cover coverage_cache_get(const struct coverage_cache *cache, int32_t entry)
{
    return (struct cover){&cache->coverages[entry * cache->paths.count],
                          &cache->reached[cache->entries[entry].first_reached],
                          cache->entries[entry].reached_count};
}

#endif
