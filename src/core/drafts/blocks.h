/* Blocks: small shapes that the maze builder drafts, turns and places. */
#ifndef REDOUBT_CORE_DRAFTS_BLOCKS_H
#define REDOUBT_CORE_DRAFTS_BLOCKS_H

#include "core/refusal.h"
#include "core/state/board.h"

/* The `cell_count` cells of a Block turned clockwise, with the top left of its bounds at `at`. */
void block_cells(const struct block *block, int32_t turn, struct point at,
                 struct point cells[MAX_BLOCK_CELLS]);

enum refusal block_check(const struct board *board, int32_t block, int32_t turn, struct point at);
void block_place(struct board *board, int32_t block, int32_t turn, struct point at);

#endif
