/* Each tower's one shot, round its cycle: ready, active, resetting. */
#ifndef REDOUBT_CORE_COMBAT_SHOT_H
#define REDOUBT_CORE_COMBAT_SHOT_H

#include "core/state/board.h"

/* Takes back what an active shot has promised, because it lands or its tower goes. */
void shot_release_damage(struct board *board, struct shot *shot);

/* Towers act in order of id. */
void shots_step(struct board *board);

/* Where the shots in the air are. No rule asks, since a shot always lands: this is for screens. */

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
