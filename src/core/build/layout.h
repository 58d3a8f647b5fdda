/*
 * The layout is the terrain and the buildings. This changes it, and updates all that depends on it.
 */
#ifndef REDOUBT_CORE_BUILD_LAYOUT_H
#define REDOUBT_CORE_BUILD_LAYOUT_H

#include "core/state/board.h"

/* Whether enemies can walk on a cell as it now is. */
bool layout_is_open(const struct board *board, int32_t cell);

/* Recomputes the distance field and every other cache of the layout, and changes no state. */
void layout_rebuild(struct board *board);

/* The same, and then enemies and workers are rerouted. */
void layout_commit(struct board *board);

/* Clears the rubble whose enemies have all gone. */
void layout_clear_rubble(struct board *board);

/*
 * Builds with no check, in place of any building there; a platform stays, under the new one. `id`
 * is 0, or that of a building which an undo restores. Pointers to buildings become invalid. Call
 * layout_commit() after this and after layout_remove_building().
 */
struct building *layout_add_building(struct board *board, int32_t kind, struct point at,
                                     int32_t id);

/* Removes the building, with any platform under it. A shot that it has in flight is cancelled. */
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
