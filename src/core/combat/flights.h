/* Where the shots in the air are. No rule asks, since a shot always lands: this is for screens. */
#ifndef REDOUBT_CORE_COMBAT_FLIGHTS_H
#define REDOUBT_CORE_COMBAT_FLIGHTS_H

#include "core/state/board.h"

enum {
    MAX_FLIGHTS = 256,
};

/* Columns, in order of the towers' ids. Past MAX_FLIGHTS the rest are left out. */
struct flights {
    int32_t count;
    int32_t tower[MAX_FLIGHTS]; /* a slot */
    int32_t x_units[MAX_FLIGHTS];
    int32_t y_units[MAX_FLIGHTS];
};

/* Instant shots have no flight. The others have left their tower in the tick that fired them. */
void flights_locate(const struct board *board, struct flights *flights);

#endif
