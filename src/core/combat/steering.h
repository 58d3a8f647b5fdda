/* How one enemy goes: its speed, its heading, and being put somewhere else. */
#ifndef REDOUBT_CORE_COMBAT_STEERING_H
#define REDOUBT_CORE_COMBAT_STEERING_H

#include "core/state/board.h"

/* Works out its speed again, after anything that bears on it has changed. */
void steering_refresh(struct board *board, int32_t slot);
void steering_refresh_all(struct board *board);

/* Moves it into a cell other than the base, entering by `came`, and faces it onward. */
void steering_enter(struct board *board, int32_t slot, int32_t cell, int32_t came);

/* Lifts a ground enemy to the centre of a cell that has a route, and tells the watchers. */
void steering_relocate(struct board *board, int32_t slot, int32_t cell);

/* Turns every ground enemy to follow a field that has just changed. */
void steering_reroute_all(struct board *board);

/* Marks it as dead or through. It stops, nothing touches it, and the tick's end removes it. */
void steering_mark_leaving(struct board *board, int32_t slot);

#endif
