/* The hash that stored games carry. */
#ifndef REDOUBT_CORE_FINGERPRINT_H
#define REDOUBT_CORE_FINGERPRINT_H

#include "core/state/board.h"

/*
 * Covers a frozen list of game facts, whatever the machine and however the state is laid out:
 * the tick, outcome, generators, purse, waves, draft, relics, terrain, and every building, enemy
 * and shot. Changing the list breaks every recording, and so does reordering the outcomes,
 * resources, priorities or states of a shot, which count by their numbers.
 */
uint64_t board_fingerprint(const struct board *board);

#endif
