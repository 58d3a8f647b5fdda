#include "core/economy/income.h"

#include "core/build/routes.h"
#include "core/economy/effects.h"

enum {
    TOLL_STEPS = 10,
};

static int32_t gold_from_relics(const struct board *board, bool flawless)
{
    const int32_t *totals = board->effect_totals;
    int32_t cap = board->content->rules.economy.max_interest_gold;
    int32_t interest = int_percent(board->state.purse.amounts[GOLD], totals[EFFECT_INTEREST]);
    int64_t toll = (int64_t)totals[EFFECT_TOLL] * (routes_shortest_steps(board) / TOLL_STEPS);
    return int_saturate(int_clamp(interest, -cap, cap) + toll +
                        (flawless ? totals[EFFECT_FLAWLESS] : 0));
}

int32_t income_pay(struct board *board, bool flawless)
{
    const struct rules *rules = &board->content->rules;
    struct purse income = rules->modes[board->setup->mode].income;
    purse_change(&income, GOLD, rules->waves.clear_gold);
    purse_change(&income, POINTS, rules->waves.clear_points);
    POOL_FOR_EACH (slot, &board->building_pool) {
        purse_add(&income, &board_tier_of(board, &board->buildings[slot])->income);
    }
    int32_t gold = int_add(income.amounts[GOLD], gold_from_relics(board, flawless));
    gold = int_add(gold, effects_on(board, EFFECT_INCOME, GOLD));
    effects_earn(board, gold);
    for (int32_t i = GOLD + 1; i < RESOURCE_COUNT; i++) {
        effects_grant(board, (enum resource)i,
                      int_add(income.amounts[i], effects_on(board, EFFECT_INCOME, i)));
    }
    return gold;
}
