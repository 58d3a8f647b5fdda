/* What must follow a change of cells or buildings. */
#ifndef REDOUBT_CORE_BUILD_LAYOUT_H
#define REDOUBT_CORE_BUILD_LAYOUT_H

#include "core/state/board.h"

/* Whether enemies can walk on a cell as it now is. */
bool layout_is_open(const struct board *board, int32_t cell);

/* Recomputes every cache that hangs on the layout, and changes nothing else. */
void layout_rebuild(struct board *board);

/* The same, and then enemies and workers find their way anew. */
void layout_commit(struct board *board);

/* Clears the rubble whose enemies have all gone. */
void layout_clear_rubble(struct board *board);

/* Putting a building on a cell and taking it off, with no check. Follow with layout_commit(). */

/*
 * Builds in place of whatever building is there; a platform stays, under the new one. `id` is 0,
 * or the id of a building that is coming back. Pointers to buildings do not survive.
 */
struct building *layout_add_building(struct board *board, int32_t kind, struct point at,
                                     int32_t id);

/* Removes the building, with any platform under it. Its shot falls out of the air. */
void layout_remove_building(struct board *board, struct point at);

static inline struct cell *layout_cell(struct board *board, struct point at)
{
    return &board->cells[grid_index(&board->grid, at)];
}

static inline struct building *layout_building(struct board *board, struct point at)
{
    return &board->buildings[layout_cell(board, at)->building];
}

#endif
