/* Amounts of everything that is earned and spent: a player's holdings, a price or an income. */
#ifndef REDOUBT_CORE_PURSE_H
#define REDOUBT_CORE_PURSE_H

#include <stdbool.h>
#include <stdint.h>

enum resource {
    GOLD,
    WOOD,
    STONE,
    CRYSTAL,
    POINTS,
    LIVES,
    RESOURCE_COUNT,
};

/* No amount is ever negative. */
struct purse {
    int32_t amounts[RESOURCE_COUNT];
};

extern const char *const resource_names[RESOURCE_COUNT];

bool purse_covers(const struct purse *purse, const struct purse *price);

/* Adds to one amount, or takes from it, stopping at 0 and at INT32_MAX. */
void purse_change(struct purse *purse, enum resource resource, int32_t change);

void purse_add(struct purse *purse, const struct purse *income);

/* `pct` hundredths of each amount, rounded down. */
struct purse purse_scaled(const struct purse *purse, int32_t pct);

static inline bool purse_is_empty(const struct purse *purse)
{
    return purse_covers(&(struct purse){0}, purse);
}

#endif
