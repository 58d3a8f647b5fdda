#include "core/build/price.h"

#include "core/economy/effects.h"

struct purse price_of_tier(const struct board *board, int32_t kind, int32_t tier)
{
    struct purse price = board->content->buildings[kind].tiers[tier].cost;
    price.amounts[GOLD] = effects_scale(price.amounts[GOLD], effects_on(board, EFFECT_COST, kind));
    return price;
}

struct purse price_of_node(const struct board *board)
{
    int64_t first = board->content->rules.economy.node_points;
    return (struct purse){.amounts[POINTS] =
                              int_saturate(first << int_min(board->state.nodes_bought, 31))};
}

struct purse price_refund(const struct board *board, const struct building *building)
{
    int32_t pct = board->content->rules.economy.refund_pct + board->effect_totals[EFFECT_REFUND];
    return purse_scaled(&building->paid, int_clamp(pct, 0, 100));
}
