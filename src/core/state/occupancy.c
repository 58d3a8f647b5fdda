#include "core/state/occupancy.h"

#include <assert.h>

#include "core/state/scratch.h"

enum {
    PREFETCH_AHEAD = 12,
};

static_assert(REGION_CELLS == 8, "a region is a word, and each of its rows a byte");

static inline void count_in_region(struct board *board, const struct occupants *here,
                                   struct enemy_position position, int32_t change)
{
    struct region *region = &board->regions[here->region];
    region->count[position.layer] += change;
    if (position.cloaked) {
        region->cloaked += change;
    }
}

static inline void list(struct board *board, struct occupants *here, enum layer layer, int32_t slot)
{
    int32_t top = stacks_push(&board->stacks, here->top[layer], slot);
    board->enemies.place[slot] = top;
    here->top[layer] = top;
    here->count[layer]++;
    board->regions[here->region].occupied[layer] |= UINT64_C(1) << here->bit;
}

/* Swap and pop: the top of the stack fills the gap. */
static inline void unlist(struct board *board, struct occupants *here, enum layer layer,
                          int32_t slot)
{
    int32_t top = here->top[layer];
    int32_t gap = board->enemies.place[slot];
    int32_t filler = board->stacks.entries[top];
    board->stacks.entries[gap] = filler;
    board->enemies.place[filler] = gap;
    here->top[layer] = stacks_pop(&board->stacks, top);
    here->count[layer]--;
    board->regions[here->region].occupied[layer] ^= (uint64_t)(here->count[layer] == 0)
                                                    << here->bit;
}

void occupancy_enter(struct board *board, int32_t slot)
{
    const struct enemy *enemy = &board->enemies.records[slot];
    struct enemy_position *position = &board->enemies.positions[slot];
    struct occupants *here = &board->occupants[position->cell];
    position->layer = enemy_layer(enemy) == LAYER_AIR;
    position->cloaked = enemy->flags & ENEMY_CLOAKED;
    list(board, here, position->layer, slot);
    count_in_region(board, here, *position, 1);
}

void occupancy_leave(struct board *board, int32_t slot)
{
    struct enemy_position position = board->enemies.positions[slot];
    struct occupants *here = &board->occupants[position.cell];
    unlist(board, here, position.layer, slot);
    count_in_region(board, here, position, -1);
}

void occupancy_move(struct board *board, const struct cell_move moves[], int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        /* In a large horde, the entry that an enemy vacates is the one cache miss here. */
        int32_t soon = moves[int_min(i + PREFETCH_AHEAD, count - 1)].slot;
        __builtin_prefetch(&board->stacks.entries[board->enemies.place[soon]]);

        struct cell_move move = moves[i];
        struct enemy_position position = board->enemies.positions[move.slot];
        struct occupants *from = &board->occupants[position.cell];
        struct occupants *to = &board->occupants[move.cell];
        board->enemies.positions[move.slot].cell = move.cell;
        count_in_region(board, from, position, -1);
        count_in_region(board, to, position, 1);
        unlist(board, from, position.layer, move.slot);
        list(board, to, position.layer, move.slot);
    }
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
        if (!(layers >> layer & 1)) {
            continue;
        }
        OCCUPANTS_FOR_EACH (slot, board, cell, layer) {
            if (!(records[slot].flags & (ENEMY_BURROWED | ENEMY_LEAVING))) {
                handles_add(found, pool_handle(&board->enemies.pool, slot));
            }
        }
    }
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
    handles_sort(found->items, found->count);
    return found;
}
