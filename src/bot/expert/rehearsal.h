/*
 * Plays the waves that are under way on a copy of the board, with no further command. The copy has
 * random generators of its own, and no wave after those, so it shows nothing that a player could
 * not work out.
 */
#ifndef REDOUBT_BOT_EXPERT_REHEARSAL_H
#define REDOUBT_BOT_EXPERT_REHEARSAL_H

#include "core/state/board.h"

/* Makes `copy`, which may be NULL, a copy of the board that keeps none of its secrets. */
struct board *rehearsal_copy(struct board *copy, const struct board *board);

/* The lives that are lost, up to `enough`; a rehearsal that takes too long counts as that. */
int32_t rehearsal_play(struct board *copy, int32_t enough);

#endif
