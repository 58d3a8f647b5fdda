/*
 * The jumps of jump point search (Harabor and Grastien), on even ground with no corner cut.
 *
 * Among equally short routes, only the one that takes its *sweeping* moves first is followed. With
 * eight moves the diagonals sweep; with four, north and south do. Any other move runs straight on
 * until a wall beside it ends, which opens a turn that no earlier sweep could have made. A sweep
 * sends such a run down each of its two branches from every cell, and stops where one finds a turn.
 *
 * Where a jump stops does not depend on the query, so each is worked out once, when first needed.
 */
#ifndef REDOUBT_PATH_JUMP_H
#define REDOUBT_PATH_JUMP_H

#include <stdbool.h>
#include <stdint.h>

#include "path/cost_map.h"

/* Zeroed, it may be prepared. */
struct jumps {
    const struct cost_map *terrain;
    uint32_t revision;
    bool diagonals;

    /* By cell and move: n for a jump point n moves on, ~n for a wall after n, 0 if not known. */
    int16_t (*known)[MOVE_COUNT];
};

/* Keeps what it knows if the terrain, which it borrows, and the moves are the same as before. */
void jumps_prepare(struct jumps *jumps, const struct cost_map *terrain, bool diagonals);
void jumps_free(struct jumps *jumps);

/* The set of moves worth making from a cell that was entered by `move`. */
uint32_t jumps_onward(const struct jumps *jumps, int32_t cell, int32_t move);

/* How many moves lead to the next jump point, the goal or the turn for it; 0 if there is none. */
int32_t jumps_length(struct jumps *jumps, struct point from, int32_t move, struct point goal);

#endif
