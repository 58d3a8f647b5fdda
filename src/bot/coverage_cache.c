#include "bot/coverage_cache.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "core/combat/weapon.h"

enum {
    /* With more cells than this in its lists, a refresh empties it, which bounds its memory. */
    MAX_KEPT_CELLS = 1 << 16,
    MAX_KEPT_ENTRIES = 1 << 11,
};

_Static_assert(MAX_RANGE_TENTHS <= UINT8_MAX, "a key has a byte for each range");

void coverage_cache_free(struct coverage_cache *cache)
{
    enemy_paths_free(&cache->paths);
    free(cache->rocks);
    free(cache->first_entries);
    free(cache->entries);
    free(cache->coverages);
    free(cache->reached);
    *cache = (struct coverage_cache){0};
}

/* Returns whether any rock has come or gone. */
static bool note_rocks(struct coverage_cache *cache, const struct board *board)
{
    const struct cell *cells = board->cells;
    uint8_t *rocks = cache->rocks;
    bool has_changed = false;

    for (int32_t cell = 0, end = board->grid.cell_count; cell < end; cell++) {
        if (rocks[cell] != (cells[cell].terrain == TERRAIN_ROCK)) {
            rocks[cell] = !rocks[cell];
            has_changed = true;
        }
    }
    return has_changed;
}

void coverage_cache_refresh(struct coverage_cache *cache, const struct board *board,
                            const struct enemy_paths *paths)
{
    const struct grid *grid = &board->grid;
    bool is_new = cache->width != grid->width || cache->height != grid->height;

    if (is_new) {
        coverage_cache_free(cache);
        cache->width = grid->width;
        cache->height = grid->height;
        MEMORY_NEW(cache->rocks, grid->cell_count);
        MEMORY_NEW(cache->first_entries, grid->cell_count);
    }
    if (note_rocks(cache, board) || is_new || !enemy_paths_are_equal(&cache->paths, paths) ||
        cache->reached_count > MAX_KEPT_CELLS || cache->entry_count > MAX_KEPT_ENTRIES) {
        enemy_paths_copy(&cache->paths, paths);
        cache->entry_count = 0;
        cache->reached_count = 0;
        for (int32_t cell = 0, end = grid->cell_count; cell < end; cell++) {
            cache->first_entries[cell] = NONE;
        }
    }
}

/* All of a weapon that its coverage depends on. */
static uint32_t key_of(const struct weapon *weapon)
{
    return weapon->attack == ATTACK_NONE
               ? 0
               : (uint32_t)weapon->range_tenths | (uint32_t)weapon->min_range_tenths << 8 |
                     (uint32_t)weapon->lobs << 16 | weapon_layers(weapon) << 17;
}

int32_t coverage_cache_find(struct coverage_cache *cache, const struct board *board,
                            const struct weapon *weapon, struct point at)
{
    int32_t *first = &cache->first_entries[grid_index(&board->grid, at)];
    uint32_t key = key_of(weapon);

    for (int32_t entry = *first; entry != NONE; entry = cache->entries[entry].next) {
        if (cache->entries[entry].weapon_key == key) {
            return entry;
        }
    }
    const struct enemy_paths *paths = &cache->paths;
    int32_t entry = cache->entry_count++;

    MEMORY_RESERVE(cache->entries, cache->entry_capacity, cache->entry_count);
    MEMORY_RESERVE(cache->coverages, cache->coverage_capacity, entry * paths->count + MAX_PATHS);
    MEMORY_RESERVE(cache->reached, cache->reached_capacity,
                   cache->reached_count + paths->cell_count + 1);
    int32_t count =
        enemy_paths_cover(paths, board, weapon, at, &cache->coverages[entry * paths->count],
                          &cache->reached[cache->reached_count]);
    cache->entries[entry] = (struct cover_entry){key, *first, cache->reached_count, count};
    cache->reached_count += count;
    *first = entry;
    return entry;
}
