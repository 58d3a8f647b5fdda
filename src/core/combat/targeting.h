/* Targeting: which cloaked enemies are seen, and whom a tower shoots. */
#ifndef REDOUBT_CORE_COMBAT_TARGETING_H
#define REDOUBT_CORE_COMBAT_TARGETING_H

#include "core/state/board.h"

enum {
    /* Every 200 ms, in turn: cloaked enemies are revealed, or idle towers look for a target. */
    TARGETING_PASS_TICKS = TICKS_PER_SECOND / 5,
};

/* Whether any region in the tower's range holds an enemy of a layer that it hits. */
bool targeting_has_enemy_near(const struct board *board, const struct building *tower);

/* Whether this enemy is visible, in range, and not sure to die of shots already in flight. */
bool targeting_can_shoot(const struct board *board, const struct building *tower, int32_t slot);

/* Gives the tower the best target by its priority, or none. */
void targeting_choose(struct board *board, struct building *tower);

/* The tick's pass, if it has one. */
void targeting_step(struct board *board);

#endif
