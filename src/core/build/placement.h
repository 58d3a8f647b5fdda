/* Where one may build: on a free cell, and only if every spawn and enemy keeps a route. */
#ifndef REDOUBT_CORE_BUILD_PLACEMENT_H
#define REDOUBT_CORE_BUILD_PLACEMENT_H

#include "core/refusal.h"
#include "core/state/board.h"

/* Whether the cell itself is free for a building of this role. Ignores routes. */
enum refusal placement_check_site(const struct board *board, struct point at, enum role role);

/*
 * Whether closing these cells would cut a spawn or a ground enemy off from the base. For one cell
 * this looks up the articulation points (see path/cut.h), which are computed once for each state of
 * the board, so asking about every cell is cheap. More cells cost a breadth-first search.
 */
bool placement_blocks_path(const struct board *board, const struct point cells[], int32_t count);

/* Both of the above: out-of-bounds, occupied, blocks-path or none. */
enum refusal placement_check(const struct board *board, struct point at, enum role role);

/* The same for each cell of row `y`, by column. */
void placement_check_row(const struct board *board, int32_t y, enum role role,
                         enum refusal refusals[]);

#endif
