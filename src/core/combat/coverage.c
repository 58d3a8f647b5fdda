#include "core/combat/coverage.h"

#include <string.h>

#include "base/memory.h"
#include "core/combat/weapon.h"
#include "core/state/occupancy.h"

static bool has_rock(const struct board *board, struct bounds bounds)
{
    uint64_t rock = 0;
    REGIONS_FOR_EACH (corner, bounds) {
        rock |= board->scratch->rock[board_region(board, corner) - board->regions] &
                region_within(corner, bounds);
    }
    return rock != 0;
}

/* The reached cells of the region that has this top left cell, leaving out those in `known`. */
static uint64_t reached_cells(const struct board *board, const struct reach *reach,
                              struct point corner, uint64_t known)
{
    struct bounds bounds = occupancy_bounds(board, reach->from, reach->range_tenths);
    /* With no rock near, every line of sight is clear, so the weapon may as well lob. */
    struct weapon weapon = {.attack = ATTACK_BOLT,
                            .range_tenths = reach->range_tenths,
                            .min_range_tenths = reach->min_range_tenths,
                            .lobs = reach->lobs || !has_rock(board, bounds)};
    uint64_t reached = 0;
    for (uint64_t cells = region_within(corner, bounds) & ~known; cells != 0; cells &= cells - 1) {
        struct point at = region_first_point(corner, cells);
        reached |= (uint64_t)weapon_reaches(board, &weapon, reach->from, at) << region_bit(at);
    }
    return reached;
}

static void cover(const struct board *board, struct coverage *coverage, struct reach reach)
{
    coverage->reach = reach;
    coverage->count = 0;
    struct bounds bounds = occupancy_bounds(board, reach.from, reach.range_tenths);
    REGIONS_FOR_EACH (corner, bounds) {
        uint64_t cells = reach.range_tenths > 0 ? reached_cells(board, &reach, corner, 0) : 0;
        if (cells != 0) {
            int32_t region = (int32_t)(board_region(board, corner) - board->regions);
            coverage->regions[coverage->count++] = (struct covered_region){region, cells};
        }
    }
}

/* Returns whether the rock has changed. */
static bool note_rock(const struct board *board)
{
    bool has_changed = false;
    struct bounds whole = {{0, 0}, {board->grid.width - 1, board->grid.height - 1}};
    uint64_t *noted = board->scratch->rock;
    REGIONS_FOR_EACH (corner, whole) {
        uint64_t rock = 0;
        int32_t width = int_min(REGION_CELLS, board->grid.width - corner.x);
        int32_t bottom = int_min(corner.y + REGION_CELLS, board->grid.height);
        for (struct point at = corner; at.y < bottom; at.y++) {
            const struct cell *row = board_cell(board, at);
            for (int32_t x = 0; x < width; x++) {
                if (row[x].terrain == TERRAIN_ROCK) {
                    rock |= UINT64_C(1) << (region_bit(at) + x);
                }
            }
        }
        has_changed |= rock != *noted;
        *noted++ = rock;
    }
    return has_changed;
}

/*
 * Buildings block no shot, so a coverage stays right while its reach and the rock are the same. A
 * change of the rock empties them all, even those past the last tower, which a new one would find.
 */
void coverage_refresh(const struct board *board)
{
    struct scratch *scratch = board->scratch;
    MEMORY_RESERVE(scratch->coverages, scratch->coverage_capacity, board->towers.count);
    if (note_rock(board)) {
        for (int32_t i = 0; i < scratch->coverage_capacity; i++) {
            cover(board, &scratch->coverages[i], (struct reach){0});
        }
    }
    for (int32_t i = 0; i < board->towers.count; i++) {
        const struct building *building = &board->buildings[board->towers.items[i].slot];
        const struct weapon *weapon = &building->tower.weapon;
        struct reach reach = {building->at,
                              weapon->attack != ATTACK_NONE ? weapon->range_tenths : 0,
                              weapon->min_range_tenths, weapon->lobs};
        if (memcmp(&reach, &scratch->coverages[i].reach, sizeof reach) != 0) {
            cover(board, &scratch->coverages[i], reach);
        }
    }
    scratch->coverages_are_valid = true;
}

static void watch_from(const struct board *board, const struct building *building)
{
    const struct coverage *coverage = coverage_of(board, &building->tower);
    uint64_t *watched = board->scratch->watched;
    int32_t sight_tenths =
        board->content->rules.combat.sight_tenths + board->effect_totals[EFFECT_SIGHT];
    struct reach sight = {building->at, int_clamp(sight_tenths, 0, MAX_RANGE_TENTHS), 0, false};
    struct bounds bounds = occupancy_bounds(board, sight.from, sight.range_tenths);
    REGIONS_FOR_EACH (corner, bounds) {
        uint64_t *cells = &watched[board_region(board, corner) - board->regions];
        *cells |= reached_cells(board, &sight, corner, *cells);
    }
    for (int32_t i = 0; building->tower.weapon.reveals && i < coverage->count; i++) {
        watched[coverage->regions[i].region] |= coverage->regions[i].cells;
    }
}

const uint64_t *coverage_watched(const struct board *board)
{
    struct scratch *scratch = board->scratch;
    if (!scratch->watched_is_valid) {
        MEMORY_CLEAR(scratch->watched, board->region_columns * board->region_rows);
        for (int32_t i = 0; i < board->towers.count; i++) {
            watch_from(board, &board->buildings[board->towers.items[i].slot]);
        }
        scratch->watched_is_valid = true;
    }
    return scratch->watched;
}
