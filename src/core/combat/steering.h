/* One enemy's speed and heading, and moving it to another cell. */
#ifndef REDOUBT_CORE_COMBAT_STEERING_H
#define REDOUBT_CORE_COMBAT_STEERING_H

#include "core/state/board.h"

/* Recomputes its speed, after any change to what that depends on. */
void steering_refresh(struct board *board, int32_t slot);
void steering_refresh_all(struct board *board);

/* Moves it into a cell other than the base, entering by `came`, and faces it onward. */
void steering_enter(struct board *board, int32_t slot, int32_t cell, int32_t came);

/* Puts a ground enemy at the centre of a cell that has a route, and emits an event. */
void steering_relocate(struct board *board, int32_t slot, int32_t cell);

/* Turns every ground enemy to follow a field that has just changed. */
void steering_reroute_all(struct board *board);

/* Marks it as dead or leaked. It stops, nothing can hit it, and the tick's end removes it. */
void steering_mark_leaving(struct board *board, int32_t slot);

#endif
