/* A spatial index of the enemies: a bag for each cell, and a bitboard for each region. */
#ifndef REDOUBT_CORE_STATE_OCCUPANCY_H
#define REDOUBT_CORE_STATE_OCCUPANCY_H

#include "core/state/board.h"

/* An enemy leaves the index before its cell, layer or cloak changes, and enters it again after. */
void occupancy_enter(struct board *board, int32_t slot);
void occupancy_leave(struct board *board, int32_t slot);

/* Both at once, for a change of cell. */
void occupancy_move(struct board *board, int32_t slot, int32_t cell);

/*
 * These two are all of entering and leaving for an enemy with no cloak. They are inline, since a
 * horde spends much of a tick in them.
 */
static inline void occupancy_list(struct board *board, int32_t slot,
                                  struct enemy_position *position, enum layer layer)
{
    struct occupants *here = &board->occupants[position->cell];
    if (here->count[layer]++ == 0) {
        board->regions[here->region].occupied[layer] |= UINT64_C(1) << here->bit;
    }
    position->place = bags_add(&board->bags, &here->bag[layer], slot);
}

static inline void occupancy_unlist(struct board *board, const struct enemy_position *position,
                                    enum layer layer)
{
    struct occupants *here = &board->occupants[position->cell];
    bags_remove(&board->bags, &here->bag[layer], position->place);
    if (--here->count[layer] == 0) {
        board->regions[here->region].occupied[layer] &= ~(UINT64_C(1) << here->bit);
    }
}

/* A rectangle of cells, both corners included. */
struct bounds {
    struct point first;
    struct point last;
};

/* The cells of the board that a circle might touch. */
struct bounds occupancy_bounds(const struct board *board, struct point centre,
                               int32_t radius_tenths);

/* Whether any region that the bounds touch holds an enemy of the layer. */
bool occupancy_any(const struct board *board, struct bounds bounds, enum layer layer);

/* Sets of layers. */
enum {
    LAYERS_GROUND = 1 << LAYER_GROUND,
    LAYERS_AIR = 1 << LAYER_AIR,
    LAYERS_ALL = LAYERS_GROUND | LAYERS_AIR,
};

/* Declares `corner`, and visits the top left cell of each region that the bounds touch. */
#define REGIONS_FOR_EACH(corner, bounds)                                                   \
    for (struct point(corner) = {0, (bounds).first.y & -REGION_CELLS};                     \
         (corner).y <= (bounds).last.y; (corner).y += REGION_CELLS)                        \
        for ((corner).x = (bounds).first.x & -REGION_CELLS; (corner).x <= (bounds).last.x; \
             (corner).x += REGION_CELLS)

/* The bitboard of the cells within `bounds`, in one of those regions. */
static inline uint64_t region_within(struct point corner, struct bounds bounds)
{
    const uint64_t first_column = UINT64_C(0x0101010101010101);
    int32_t left = int_max(0, bounds.first.x - corner.x);
    int32_t top = int_max(0, bounds.first.y - corner.y);
    int32_t right = int_max(0, corner.x + REGION_CELLS - 1 - bounds.last.x);
    int32_t bottom = int_max(0, corner.y + REGION_CELLS - 1 - bounds.last.y);
    uint64_t row = UINT64_C(0xff) << left & UINT64_C(0xff) >> right;
    return row * first_column & UINT64_MAX << top * REGION_CELLS &
           UINT64_MAX >> bottom * REGION_CELLS;
}

/* The first cell of a bitboard that is not empty: as a point, and as a grid index. */
static inline struct point region_first_point(struct point corner, uint64_t cells)
{
    int32_t bit = __builtin_ctzll(cells);
    return (struct point){corner.x + bit % REGION_CELLS, corner.y + bit / REGION_CELLS};
}

static inline int32_t region_first_cell(const struct board *board, const struct region *region,
                                        uint64_t cells)
{
    struct point within = region_first_point((struct point){0, 0}, cells);
    return region->corner + within.y * board->grid.stride + within.x;
}

/* The bitboard of the cells that hold an enemy of one of the layers. */
static inline uint64_t region_occupied(const struct region *region, uint32_t layers)
{
    return (layers & LAYERS_GROUND ? region->occupied[LAYER_GROUND] : 0) |
           (layers & LAYERS_AIR ? region->occupied[LAYER_AIR] : 0);
}

/* How many enemies a region holds. */
int32_t occupancy_count(const struct board *board, const struct region *region);

/* Adds those in a cell who can be hit: not burrowed, and not leaving. */
void occupancy_gather(const struct board *board, int32_t cell, uint32_t layers,
                      struct handles *found);

/* All within a radius who can be hit, in order of id. Valid until the next call. */
const struct handles *occupancy_near(const struct board *board, struct point centre,
                                     int32_t radius_tenths, uint32_t layers);

#endif
