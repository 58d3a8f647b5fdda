#include "path/jump_cache.h"

#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"

/* Whether it could take the lists of any place. */
static bool has_room(const struct jump_cache *cache)
{
    return cache->known_count + DIRECTION_COUNT * jumps_most_listed(cache->jumps.map) + JUMP_GROUP <
           JUMP_CACHE_LIMIT;
}

/* Writes the `count` jumps just listed to `known`, from `first` on. */
static struct jump_list store(struct jump_cache *cache, int32_t count, int32_t first)
{
    if (first + count + JUMP_GROUP > cache->known_capacity) {
        cache->known_capacity = int_min(2 * (first + count + JUMP_GROUP), JUMP_CACHE_LIMIT);
        cache->known =
            memory_resize_unset(cache->known, (size_t)cache->known_capacity, sizeof *cache->known);
    }
    struct cached_jump *stored = &cache->known[first];
    for (int32_t index = 0; index < count; index++) {
        const struct jump *jump = &cache->jumps.listed[index];
        const struct jump_place at = cache->jumps.places[jump->place];
        stored[index] = (struct cached_jump){jump->place, (uint32_t)jump->length, at.x, at.y,
                                             (uint32_t)jump->run};
    }
    MEMORY_CLEAR(&stored[count], JUMP_GROUP);
    return (struct jump_list){stored, count};
}

void jump_cache_prepare(struct jump_cache *cache, const struct cost_map *map, bool diagonals)
{
    cache->is_reused = jumps_prepare(&cache->jumps, map, diagonals);
    if (cache->is_reused && has_room(cache)) {
        return;
    }
    free(cache->lists);
    MEMORY_NEW(cache->lists, map->cell_count);
    cache->known_count = jumps_most_listed(map) + JUMP_GROUP;
    store(cache, 0, 0);
}

void jump_cache_free(struct jump_cache *cache)
{
    jumps_free(&cache->jumps);
    free(cache->lists);
    free(cache->known);
    *cache = (struct jump_cache){0};
}

static void cache_place(struct jump_cache *cache, int32_t place)
{
    struct jumps *jumps = &cache->jumps;
    const struct point from = jumps_point(jumps, place);
    struct place_lists *lists = &cache->lists[place];
    lists->first = cache->known_count;
    for (int32_t run = 0; run < DIRECTION_COUNT; run++) {
        if (jumps_run_ends_at(jumps, from, run)) {
            const int32_t count = jumps_list(jumps, place, jumps_moves_after(jumps, from, run), 0);
            cache->known_count += store(cache, count, cache->known_count).count;
            lists->reach = (uint16_t)int_max(lists->reach, jumps->listed_reach);
        }
        lists->starts[run + 1] = (uint16_t)(cache->known_count - lists->first);
    }
}

/* Caches a place with the others of its block, so that neighbours' lists lie together. */
static void cache_block(struct jump_cache *cache, int32_t place)
{
    int32_t first = place;
    while (jumps_share_block(&cache->jumps, first - 1, place)) {
        first--;
    }
    for (int32_t other = first; jumps_share_block(&cache->jumps, other, place) && has_room(cache);
         other++) {
        if (cache->lists[other].first == 0) {
            cache_place(cache, other);
        }
    }
}

static struct jump_list cached_list(const struct jump_cache *cache, int32_t place, int32_t run)
{
    const struct place_lists *lists = &cache->lists[place];
    return (struct jump_list){&cache->known[lists->first + lists->starts[run]],
                              lists->starts[run + 1] - lists->starts[run]};
}

struct jump_list jump_cache_list(struct jump_cache *cache, int32_t parent, int32_t place,
                                 int32_t goal)
{
    struct jumps *jumps = &cache->jumps;
    uint32_t moves = jumps->diagonals ? MOVES_ALL : MOVES_STRAIGHT;
    if (parent != place) {
        const struct point from = jumps_point(jumps, place);
        const struct point to = jumps_point(jumps, goal);
        const int32_t run = jump_last_move(jumps->diagonals, jumps_point(jumps, parent), from);
        const struct place_lists *lists = &cache->lists[place];
        moves = jumps_moves_after(jumps, from, run);
        if (cache->is_reused && lists->first == 0 && has_room(cache)) {
            cache_block(cache, place);
        }
        if (lists->first != 0 && (point_chebyshev_steps(from, to) > lists->reach ||
                                  !jumps_pass_over(jumps, from, moves, to))) {
            return cached_list(cache, place, run);
        }
    }
    return store(cache, jumps_list(jumps, place, moves, goal), 0);
}

void jump_cache_link(const struct jump_cache *cache, struct cached_jump *jump)
{
    const struct place_lists *lists = &cache->lists[jump->place];
    const struct jump_list list = cached_list(cache, jump->place, (int32_t)jump->onward);
    if (lists->first != 0 && lists->reach < 1 << LINK_REACH_BITS &&
        list.count < 1 << LINK_COUNT_BITS) {
        const uint32_t first = (uint32_t)(list.jumps - cache->known);
        jump->onward =
            (first << LINK_COUNT_BITS | (uint32_t)list.count) << LINK_REACH_BITS | lists->reach;
    }
}
