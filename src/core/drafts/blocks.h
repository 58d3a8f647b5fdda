/* Blocks: small shapes that the maze builder drafts, turns and places. */
#ifndef REDOUBT_CORE_DRAFTS_BLOCKS_H
#define REDOUBT_CORE_DRAFTS_BLOCKS_H

#include "core/refusal.h"
#include "core/state/board.h"

/* The `cell_count` cells of a Block turned clockwise, with the top left of its bounds at `at`. */
void block_cells(const struct block *block, int32_t turn, struct point at,
                 struct point cells[MAX_BLOCK_CELLS]);

/*
 * Whether a Block of this role may go where the building stands. It replaces a wall, whose price
 * comes back, and a platform slides under a tower.
 */
bool block_covers(const struct board *board, const struct building *building, enum role role);

/* Whether one cell of such a Block may go at `at`. Ignores routes. */
enum refusal block_cell_check(const struct board *board, struct point at, enum role role);

enum refusal block_check(const struct board *board, int32_t block, int32_t turn, struct point at);
void block_place(struct board *board, int32_t block, int32_t turn, struct point at);

#endif
