#include "core/purse.h"

#include <assert.h>

#include "base/integer.h"

const char *const resource_names[RESOURCE_COUNT] = {
    [GOLD] = "gold",       [WOOD] = "wood",     [STONE] = "stone",
    [CRYSTAL] = "crystal", [POINTS] = "points", [LIVES] = "lives",
};

bool purse_covers(const struct purse *purse, const struct purse *price)
{
    for (int32_t i = 0; i < RESOURCE_COUNT; i++) {
        if (purse->amounts[i] < price->amounts[i]) {
            return false;
        }
    }
    return true;
}

void purse_change(struct purse *purse, enum resource resource, int32_t change)
{
    purse->amounts[resource] = int_max(0, int_add(purse->amounts[resource], change));
}

void purse_add(struct purse *purse, const struct purse *income)
{
    for (int32_t i = 0; i < RESOURCE_COUNT; i++) {
        purse->amounts[i] = int_add(purse->amounts[i], income->amounts[i]);
    }
}

struct purse purse_scaled(const struct purse *purse, int32_t pct)
{
    struct purse scaled;
    for (int32_t i = 0; i < RESOURCE_COUNT; i++) {
        scaled.amounts[i] = int_percent(purse->amounts[i], pct);
    }
    return scaled;
}
