/* Which towers an effect applies to. */
#ifndef REDOUBT_CORE_COMBAT_CONDITION_H
#define REDOUBT_CORE_COMBAT_CONDITION_H

#include "core/state/board.h"

/* A tower that stands, or one that might. `at` is on the board. */
struct tower_site {
    int32_t kind;
    int32_t tier;
    struct point at;
    int32_t seat; /* whose it is */
};

/* For an effect on towers. It reads neither the distance field nor the routes. */
bool condition_matches(const struct board *board, const struct tower_site *tower,
                       const struct effect *effect);

#endif
