/* What a shot does when it lands. */
#ifndef REDOUBT_CORE_COMBAT_IMPACT_H
#define REDOUBT_CORE_COMBAT_IMPACT_H

#include "core/combat/damage.h"

/* The hit that a tower's present shot would deal to an enemy. */
struct hit impact_hit(const struct board *board, const struct building *tower, int32_t slot);

/* Lands the tower's shot at its aim. */
void impact_land(struct board *board, const struct building *tower);

#endif
