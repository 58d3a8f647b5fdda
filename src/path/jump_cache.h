/*
 * The jumps of path/jump.h, kept from one query to the next: but for the one that ends at the goal,
 * they do not depend on the query. From the second query on, each is kept when first needed.
 *
 * A search among many walls spends its time waiting for memory, so the layout is what counts. The
 * lists of neighbouring places lie together, and each jump links straight to the list that follows
 * it, so that the list can be prefetched when the jump's end is queued.
 */
#ifndef REDOUBT_PATH_JUMP_CACHE_H
#define REDOUBT_PATH_JUMP_CACHE_H

#include <stdbool.h>
#include <stdint.h>

#include "path/jump.h"

enum {
    JUMP_CACHE_LIMIT = 1 << 22, /* of jumps; on a nearly open map each place has thousands */
    JUMP_GROUP = 4,             /* this many may be read past a list's end, and have valid places */
};

/*
 * A link packs where a short list is in the cache, its count and its reach. It is good until the
 * cache is prepared again, and for any goal beyond that reach.
 */
enum {
    LINK_COUNT_BITS = 4,
    LINK_REACH_BITS = 6,
};

struct cached_jump {
    int32_t place;
    uint32_t length;
    int16_t x;
    int16_t y;
    uint32_t onward; /* a link to the jumps worth making next; until that is set, its own run */
};

struct jump_list {
    struct cached_jump *jumps;
    int32_t count;
};

/* A place has a list for each run that can end there. */
struct place_lists {
    int32_t first;                        /* in `known`; 0 until they are cached */
    uint16_t starts[DIRECTION_COUNT + 1]; /* by run, from `first`; then the end of the last */
    uint16_t reach;                       /* none of their sweeps and runs goes more moves away */
};

/* Zeroed, it may be prepared. */
struct jump_cache {
    struct jumps jumps;
    bool is_reused;            /* false in the first query, which needs no list twice */
    struct place_lists *lists; /* by place */
    struct cached_jump *known; /* room for one list that is not kept, and then the rest */
    int32_t known_count;
    int32_t known_capacity;
};

/*
 * Comes before each query. It keeps what is cached if the map, which it borrows, and the moves are
 * the same as before. A cache that has filled takes no more, and is emptied here.
 */
void jump_cache_prepare(struct jump_cache *cache, const struct cost_map *map, bool diagonals);
void jump_cache_free(struct jump_cache *cache);

/*
 * What jumps_list() gives for the moves that are worth making from a place that a jump from
 * `parent` has come to. The start is its own parent. The list lasts until the next is asked for.
 */
struct jump_list jump_cache_list(struct jump_cache *cache, int32_t parent, int32_t place,
                                 int32_t goal);

/* For jump_cache_follow(). */
void jump_cache_link(const struct jump_cache *cache, struct cached_jump *jump);

static inline bool jump_link_is_set(uint32_t link)
{
    return link >= DIRECTION_COUNT;
}

static inline struct jump_list jump_link_list(const struct jump_cache *cache, uint32_t link)
{
    return (struct jump_list){&cache->known[link >> (LINK_COUNT_BITS + LINK_REACH_BITS)],
                              (int32_t)((link >> LINK_REACH_BITS) % (1U << LINK_COUNT_BITS))};
}

static inline int32_t jump_link_reach(uint32_t link)
{
    return (int32_t)(link % (1U << LINK_REACH_BITS));
}

/*
 * Prefetches the list after a jump, and returns the link to it. That is not set if the list is not
 * cached yet, or is too long for a link.
 */
static inline uint32_t jump_cache_follow(const struct jump_cache *cache, struct cached_jump *jump)
{
    if (__builtin_expect(!jump_link_is_set(jump->onward), 0)) {
        jump_cache_link(cache, jump);
    }
    const struct cached_jump *next = jump_link_list(cache, jump->onward).jumps;
    __builtin_prefetch(&next[0]);
    __builtin_prefetch(&next[JUMP_GROUP - 1]);
    return jump->onward;
}

#endif
