/* Damage: what a hit takes from an enemy, by the table of damage kind against defence. */
#ifndef REDOUBT_CORE_COMBAT_DAMAGE_H
#define REDOUBT_CORE_COMBAT_DAMAGE_H

#include "core/state/board.h"

struct hit {
    int32_t damage;
    int32_t damage_kind; /* or NONE */
    int32_t building;    /* the slot to credit, or NONE */
    int32_t execute_pct;
};

/* The shield and health that a hit would take, even beyond the health that is left. */
int32_t damage_predict(const struct board *board, int32_t slot, const struct hit *hit);

/* Deals a hit and returns what it took. An enemy that it kills is marked as leaving. */
int32_t damage_deal(struct board *board, int32_t slot, const struct hit *hit);

/* The same, with an event that says that it came from `from`. */
void damage_hit(struct board *board, int32_t slot, const struct hit *hit, struct point from);

#endif
