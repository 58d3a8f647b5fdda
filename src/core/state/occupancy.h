/* A spatial index of the enemies: a list for each cell, and counts for each region of cells. */
#ifndef REDOUBT_CORE_STATE_OCCUPANCY_H
#define REDOUBT_CORE_STATE_OCCUPANCY_H

#include "core/state/board.h"

/* An enemy leaves the index before its cell, layer or cloak changes, and enters it again after. */
void occupancy_enter(struct board *board, int32_t slot);
void occupancy_leave(struct board *board, int32_t slot);

struct cell_move {
    int32_t slot;
    int32_t cell;
};

/* Both at once, for enemies that each go to another cell. */
void occupancy_move(struct board *board, const struct cell_move moves[], int32_t count);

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

/* Adds those in a cell who can be hit: not burrowed, and not leaving. */
void occupancy_gather(const struct board *board, int32_t cell, uint32_t layers,
                      struct handles *found);

/* All within a radius who can be hit, in order of id. Valid until the next call. */
const struct handles *occupancy_near(const struct board *board, struct point centre,
                                     int32_t radius_tenths, uint32_t layers);

#endif
