/* Putting a building on a cell and taking it off, with no check. Follow with layout_commit(). */
#ifndef REDOUBT_CORE_BUILD_SITE_H
#define REDOUBT_CORE_BUILD_SITE_H

#include "core/state/board.h"

/*
 * Builds in place of whatever building is there; a platform stays, under the new one. `id` is 0,
 * or the id of a building that is coming back. Pointers to buildings do not survive.
 */
struct building *site_raise(struct board *board, int32_t kind, struct point at, int32_t id);

/* Removes the building, with any platform under it. Its shot falls out of the air. */
void site_clear(struct board *board, struct point at);

static inline struct cell *site_cell(struct board *board, struct point at)
{
    return &board->cells[grid_index(&board->grid, at)];
}

static inline struct building *site_building(struct board *board, struct point at)
{
    return &board->buildings[site_cell(board, at)->building];
}

#endif
