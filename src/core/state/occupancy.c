#include "core/state/occupancy.h"

#include <assert.h>

#include "core/state/scratch.h"

static_assert(REGION_CELLS == 8, "a region is a word, and each of its rows a byte");

static struct region *region_of(const struct board *board, int32_t cell)
{
    return &board->regions[board->occupants[cell].region];
}

void occupancy_enter(struct board *board, int32_t slot)
{
    const struct enemy *enemy = &board->enemies.records[slot];
    struct enemy_position *position = &board->enemies.positions[slot];
    position->layer = enemy_layer(enemy) == LAYER_AIR;
    position->cloaked = enemy->flags & ENEMY_CLOAKED;
    occupancy_list(board, slot, position, position->layer);
    region_of(board, position->cell)->cloaked += position->cloaked;
}

void occupancy_leave(struct board *board, int32_t slot)
{
    const struct enemy_position *position = &board->enemies.positions[slot];
    occupancy_unlist(board, position, position->layer);
    region_of(board, position->cell)->cloaked -= position->cloaked;
}

void occupancy_move(struct board *board, int32_t slot, int32_t cell)
{
    struct enemy_position *position = &board->enemies.positions[slot];
    occupancy_leave(board, slot);
    position->cell = cell;
    occupancy_list(board, slot, position, position->layer);
    region_of(board, cell)->cloaked += position->cloaked;
}

struct bounds occupancy_bounds(const struct board *board, struct point centre,
                               int32_t radius_tenths)
{
    int32_t reach = radius_tenths / TENTHS_PER_CELL;
    return (struct bounds){
        .first = {int_max(centre.x - reach, 0), int_max(centre.y - reach, 0)},
        .last = {int_min(centre.x + reach, board->grid.width - 1),
                 int_min(centre.y + reach, board->grid.height - 1)},
    };
}

bool occupancy_any(const struct board *board, struct bounds bounds, enum layer layer)
{
    if (board->hooks.ignore_regions) {
        return true;
    }
    for (int32_t y = bounds.first.y / REGION_CELLS; y <= bounds.last.y / REGION_CELLS; y++) {
        for (int32_t x = bounds.first.x / REGION_CELLS; x <= bounds.last.x / REGION_CELLS; x++) {
            if (board->regions[y * board->region_columns + x].occupied[layer] != 0) {
                return true;
            }
        }
    }
    return false;
}

int32_t occupancy_count(const struct board *board, const struct region *region)
{
    int32_t count = 0;
    for (uint64_t cells = region_occupied(region, LAYERS_ALL); cells != 0; cells &= cells - 1) {
        const struct occupants *here = &board->occupants[region_first_cell(board, region, cells)];
        count += here->count[LAYER_GROUND] + here->count[LAYER_AIR];
    }
    return count;
}

void occupancy_gather(const struct board *board, int32_t cell, uint32_t layers,
                      struct handles *found)
{
    const struct enemies *enemies = &board->enemies;
    const struct occupants *here = &board->occupants[cell];
    MEMORY_RESERVE(found->items, found->capacity,
                   found->count + here->count[LAYER_GROUND] + here->count[LAYER_AIR]);
    struct handle *items = found->items;
    int32_t kept = found->count;
    int32_t end = kept;
    /* All are listed before any is looked at, so that their cache misses overlap. */
    for (int32_t layer = 0; layer < LAYER_COUNT; layer++) {
        if (layers >> layer & 1) {
            OCCUPANTS_FOR_EACH (slot, board, cell, layer) {
                items[end++].slot = slot;
                cache_prefetch(&enemies->records[slot]);
                cache_prefetch(&enemies->pool.ids[slot]);
            }
        }
    }
    for (int32_t i = kept; i < end; i++) {
        int32_t slot = items[i].slot;
        if (!(enemies->records[slot].flags & (ENEMY_BURROWED | ENEMY_LEAVING))) {
            items[kept++] = pool_handle(&enemies->pool, slot);
        }
    }
    found->count = kept;
}

static void gather_near(const struct board *board, struct point centre, int32_t radius_tenths,
                        uint32_t layers, struct handles *found)
{
    struct bounds bounds = occupancy_bounds(board, centre, radius_tenths);
    REGIONS_FOR_EACH (corner, bounds) {
        uint64_t cells =
            region_occupied(board_region(board, corner), layers) & region_within(corner, bounds);
        for (; cells != 0; cells &= cells - 1) {
            struct point at = region_first_point(corner, cells);
            if (within_tenths(centre, at, radius_tenths)) {
                occupancy_gather(board, grid_index(&board->grid, at), layers, found);
            }
        }
    }
}

const struct handles *occupancy_near(const struct board *board, struct point centre,
                                     int32_t radius_tenths, uint32_t layers)
{
    struct handles *found = &board->scratch->nearby;
    found->count = 0;
    if (board->hooks.gather_near != NULL) {
        board->hooks.gather_near(board, centre, radius_tenths, layers, found);
    } else {
        gather_near(board, centre, radius_tenths, layers, found);
    }
    handles_sort(found);
    return found;
}
