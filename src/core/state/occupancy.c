#include "core/state/occupancy.h"

#include "core/state/scratch.h"

static void count_in(struct board *board, const struct enemy *enemy, int32_t change)
{
    struct region *region = board_region(board, grid_point(&board->grid, enemy->cell));
    board->occupants[enemy->cell].count[enemy_layer(enemy)] += change;
    region->count[enemy_layer(enemy)] += change;
    if (enemy->flags & ENEMY_CLOAKED) {
        region->cloaked += change;
    }
}

void occupancy_enter(struct board *board, int32_t slot)
{
    struct enemy *records = board->enemies.records;
    struct enemy *enemy = &records[slot];
    int32_t *first = &board->occupants[enemy->cell].first[enemy_layer(enemy)];
    enemy->previous_in_cell = NONE;
    enemy->next_in_cell = *first;
    if (*first != NONE) {
        records[*first].previous_in_cell = slot;
    }
    *first = slot;
    count_in(board, enemy, 1);
}

void occupancy_leave(struct board *board, int32_t slot)
{
    struct enemy *records = board->enemies.records;
    const struct enemy *enemy = &records[slot];
    if (enemy->previous_in_cell != NONE) {
        records[enemy->previous_in_cell].next_in_cell = enemy->next_in_cell;
    } else {
        board->occupants[enemy->cell].first[enemy_layer(enemy)] = enemy->next_in_cell;
    }
    if (enemy->next_in_cell != NONE) {
        records[enemy->next_in_cell].previous_in_cell = enemy->previous_in_cell;
    }
    count_in(board, enemy, -1);
}

struct area occupancy_area(const struct board *board, struct point centre, int32_t radius_tenths)
{
    int32_t reach = radius_tenths / TENTHS_PER_CELL;
    return (struct area){
        .first = {int_max(centre.x - reach, 0), int_max(centre.y - reach, 0)},
        .last = {int_min(centre.x + reach, board->grid.width - 1),
                 int_min(centre.y + reach, board->grid.height - 1)},
    };
}

bool occupancy_any(const struct board *board, struct area area, enum layer layer)
{
    if (board->hooks.ignore_regions) {
        return true;
    }
    for (int32_t y = area.first.y / REGION_CELLS; y <= area.last.y / REGION_CELLS; y++) {
        for (int32_t x = area.first.x / REGION_CELLS; x <= area.last.x / REGION_CELLS; x++) {
            if (board->regions[y * board->region_columns + x].count[layer] > 0) {
                return true;
            }
        }
    }
    return false;
}

void occupancy_gather(const struct board *board, int32_t cell, uint32_t layers,
                      struct handles *found)
{
    const struct enemy *records = board->enemies.records;
    for (int32_t layer = 0; layer < LAYER_COUNT; layer++) {
        int32_t slot = layers >> layer & 1 ? board->occupants[cell].first[layer] : NONE;
        for (; slot != NONE; slot = records[slot].next_in_cell) {
            if (!(records[slot].flags & (ENEMY_BURROWED | ENEMY_LEAVING))) {
                handles_add(found, pool_handle(&board->enemies.pool, slot));
            }
        }
    }
}

const struct handles *occupancy_near(const struct board *board, struct point centre,
                                     int32_t radius_tenths, uint32_t layers)
{
    struct handles *found = &board->scratch->nearby;
    struct area area = occupancy_area(board, centre, radius_tenths);
    found->count = 0;
    for (struct point at = area.first; at.y <= area.last.y; at.y++) {
        for (at.x = area.first.x; at.x <= area.last.x; at.x++) {
            if (within_tenths(centre, at, radius_tenths)) {
                occupancy_gather(board, grid_index(&board->grid, at), layers, found);
            }
        }
    }
    handles_sort(found->items, found->count);
    return found;
}
