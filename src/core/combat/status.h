/* Status effects: how they are applied, stack, deal damage and end. */
#ifndef REDOUBT_CORE_COMBAT_STATUS_H
#define REDOUBT_CORE_COMBAT_STATUS_H

#include "core/state/board.h"

/* Gives a dose, strengthened by relics, and credits its damage to the building at `source`. */
void status_inflict(struct board *board, int32_t slot, struct infliction dose, struct point source);

/* Gives `to` whatever `from` has left of a status. */
void status_pass_on(struct board *board, int32_t from, int32_t to, int32_t status);

/* Ends those of a set of statuses that the enemy has. */
void status_end(struct board *board, int32_t slot, uint32_t statuses);

/* What is left of a stun's ticks or a pull's cells on an enemy that has had some before. */
int32_t status_after_fatigue(const struct board *board, int32_t slot, int32_t amount);
void status_add_fatigue(struct enemy *enemy);

/* Deals the pulses that are due, and runs the timers down. */
void statuses_step(struct board *board);

#endif
