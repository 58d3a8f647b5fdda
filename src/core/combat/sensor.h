/* The one system through which all towers see. */
#ifndef REDOUBT_CORE_COMBAT_SENSOR_H
#define REDOUBT_CORE_COMBAT_SENSOR_H

#include "core/state/board.h"

enum {
    /* A pass every 200 ms: vision, then attack range, in turn. */
    SENSOR_PASS_TICKS = TICKS_PER_SECOND / 5,
};

/* Whether any region in the tower's range holds an enemy of a layer that it hits. */
bool sensor_has_enemy_near(const struct board *board, const struct building *tower);

/* Whether the tower could fire at this enemy now: seen, in reach, and not doomed already. */
bool sensor_can_target(const struct board *board, const struct building *tower, int32_t slot);

/* Gives the tower the best target by its priority, or none. */
void sensor_choose_target(struct board *board, struct building *tower);

/* The tick's pass, if it has one. */
void sensors_step(struct board *board);

/* The cells that each tower reaches and that any tower watches, worked out once a layout. */

/* Brings `covered` and `watched` up to the layout, if they are behind it. */
void coverage_refresh(struct board *board);

#endif
