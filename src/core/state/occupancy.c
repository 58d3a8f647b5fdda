#include "core/state/occupancy.h"

#include "core/state/scratch.h"

static inline void count_in_region(struct board *board, const struct enemy *enemy, int32_t change)
{
    struct region *region = &board->regions[board->occupants[enemy->cell].region];
    region->count[enemy_layer(enemy)] += change;
    region->cloaked += enemy->flags & ENEMY_CLOAKED ? change : 0;
}

static inline void link_in(struct board *board, int32_t slot)
{
    struct enemy *records = board->enemies.records;
    struct enemy *enemy = &records[slot];
    struct occupants *here = &board->occupants[enemy->cell];
    enum layer layer = enemy_layer(enemy);
    int32_t next = here->first[layer];
    if (next != NONE) {
        records[next].previous_in_cell = slot;
    }
    enemy->previous_in_cell = NONE;
    enemy->next_in_cell = next;
    here->first[layer] = slot;
    here->count[layer]++;
}

/* Whether it is at an end of its list is a coin toss, so the links are chosen and not branched to.
 */
static inline void link_out(struct board *board, int32_t slot)
{
    struct enemy *records = board->enemies.records;
    struct enemy *enemy = &records[slot];
    struct occupants *here = &board->occupants[enemy->cell];
    enum layer layer = enemy_layer(enemy);
    int32_t previous = enemy->previous_in_cell;
    int32_t next = enemy->next_in_cell;
    *(previous != NONE ? &records[previous].next_in_cell : &here->first[layer]) = next;
    records[next != NONE ? next : slot].previous_in_cell = previous;
    here->count[layer]--;
}

void occupancy_enter(struct board *board, int32_t slot)
{
    link_in(board, slot);
    count_in_region(board, &board->enemies.records[slot], 1);
}

void occupancy_leave(struct board *board, int32_t slot)
{
    link_out(board, slot);
    count_in_region(board, &board->enemies.records[slot], -1);
}

void occupancy_move(struct board *board, int32_t slot, int32_t cell)
{
    struct enemy *enemy = &board->enemies.records[slot];
    link_out(board, slot);
    count_in_region(board, enemy, -1);
    enemy->cell = cell;
    link_in(board, slot);
    count_in_region(board, enemy, 1);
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

static void gather_near(const struct board *board, struct point centre, int32_t radius_tenths,
                        uint32_t layers, struct handles *found)
{
    struct area area = occupancy_area(board, centre, radius_tenths);
    for (struct point at = area.first; at.y <= area.last.y; at.y++) {
        for (at.x = area.first.x; at.x <= area.last.x; at.x++) {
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
    handles_sort(found->items, found->count);
    return found;
}
