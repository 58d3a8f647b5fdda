#include "bot/budget.h"

#include "base/integer.h"
#include "core/economy/market.h"
#include "core/waves/wave_source.h"

enum {
    MAX_WAVES_AHEAD = 30,

    /* With none in stock a common material is worth this, and a little more each wave. */
    MATERIAL_GOLD = 7,
    HALF_VALUE_STOCK = 5, /* with this many in stock it is worth half */
    KEEN_MATERIAL_PCT = 180,
    MAX_WALL_GOLD = 16,

    /* An unlock serves about this many towers. */
    UNLOCK_SHARES = 4,

    /* Gold that must be waited for counts this much more. */
    WAITING_PCT = 15,

    /* Materials are saved for this long, for something this much better. */
    SAVING_WAVES = 4,
    WORTH_SAVING_PCT = 110,

    /* The factor by which an only-TOWER bot overrates its tower. */
    ONLY_TOWER_PCT = 10000,

    /* Rivals have the same map, so each rates towers a little differently, for variety. */
    PREFERENCE_SPREAD_PCT = 15,
};

/* A material is worth more the less of it nodes yield, and less the more the seat has. */
static int32_t material_gold(const struct board *board, int32_t seat, enum resource resource)
{
    const struct deposit_rules *deposits = board->content->rules.economy.deposits;
    int32_t flow = 0;
    int32_t most = 1;

    for (int32_t i = 0; i < DEPOSIT_COUNT; i++) {
        flow += deposits[i].yield.amounts[resource] > 0 ? deposits[i].quota : 0;
        most = int_max(most, deposits[i].quota);
    }
    int32_t gold = (MATERIAL_GOLD + int_min(board->state.waves.number, MAX_WAVES_AHEAD) / 3) *
                   most / int_max(int_clamp(flow, most / 3, most), 1);
    return gold * HALF_VALUE_STOCK /
           int_add(board_purse(board, seat)->amounts[resource], HALF_VALUE_STOCK);
}

/* A wall lengthens the route by some share, and so the work of all towers by about half that. */
static int32_t wall_gold(const struct board *board, const struct maze_plan *plan,
                         int32_t tower_gold)
{
    if (plan->unbuilt_count == 0) {
        return 0;
    }
    int32_t steps = int_max(board->routes[0].length_steps, 1);
    int32_t more_steps =
        plan->field.steps[grid_index(&board->grid, board->routes[0].spawn)] - steps;
    int64_t gold = (int64_t)tower_gold * more_steps / (2 * steps * plan->unbuilt_count);

    return int_clamp(int_saturate(gold), MAX_WALL_GOLD / 3, MAX_WALL_GOLD);
}

struct budget budget_make(const struct board *board, int32_t seat, const struct maze_plan *plan,
                          const struct purse *income, enum economy_habit habit)
{
    struct budget budget = {
        .seat = seat,
        .gold_each.amounts[GOLD] = 1,
        .income = *income,
        .waves_left =
            int_min(board->ruleset.last_wave - board->state.waves.number, MAX_WAVES_AHEAD),
    };

    for (int32_t i = 0; i < board->towers.count; i++) {
        const struct building *tower = &board->buildings[board->towers.items[i].slot];
        budget.tower_gold = int_add(budget.tower_gold, tower->paid.amounts[GOLD]);
    }
    for (enum resource resource = WOOD; resource <= CRYSTAL; resource++) {
        budget.gold_each.amounts[resource] = int_percent(
            material_gold(board, seat, resource), habit == ECONOMY_KEEN ? KEEN_MATERIAL_PCT : 100);
    }
    for (enum resource resource = GOLD; resource < RESOURCE_COUNT; resource++) {
        budget.suppliers[resource] = purchases_supplier(board, resource);
    }
    budget.wall_gold = wall_gold(board, plan, budget.tower_gold);
    budget.gold_each.amounts[STONE] = int_max(budget.gold_each.amounts[STONE], budget.wall_gold);
    return budget;
}

int32_t budget_gold_of(const struct budget *budget, const struct purse *purse)
{
    int64_t gold = 0;

    for (int32_t i = GOLD; i <= CRYSTAL; i++) {
        gold += (int64_t)purse->amounts[i] * budget->gold_each.amounts[i];
    }
    return int_saturate(gold);
}

int32_t budget_gold_of_gain(const struct budget *budget, const struct defence *defence,
                            int64_t gain)
{
    /* The risk goes as the inverse square of the gold in towers. */
    return int_saturate(gain * 1000 / (2 * defence->risk + 1) * budget->tower_gold / 1000);
}

/* Whether it has all of a price but the gold, or will have after saving for so many waves. */
static bool has_materials_in(const struct budget *budget, const struct board *board,
                             const struct purse *price, int64_t waves)
{
    const struct purse *purse = board_purse(board, budget->seat);

    for (int32_t i = GOLD + 1; i < RESOURCE_COUNT; i++) {
        int64_t spare =
            purse->amounts[i] - budget->set_aside.amounts[i] + waves * budget->income.amounts[i];
        if (price->amounts[i] > 0 && price->amounts[i] > spare) {
            return false;
        }
    }
    return true;
}

bool budget_has_materials(const struct budget *budget, const struct board *board,
                          const struct purse *price)
{
    return has_materials_in(budget, board, price, 0);
}

/* The market's gold for the materials of a price that the seat lacks; NONE if it has not all. */
static int32_t market_gold(const struct budget *budget, const struct board *board,
                           const struct purse *price)
{
    const struct purse *purse = board_purse(board, budget->seat);
    int64_t gold = 0;

    for (int32_t i = GOLD + 1; i < RESOURCE_COUNT; i++) {
        int32_t lacking = price->amounts[i] - purse->amounts[i];
        int32_t trade = lacking > 0 ? budget->suppliers[i] : NONE;
        if (lacking > 0 && trade == NONE) {
            return NONE;
        }
        if (lacking > 0) {
            const struct trade *entry = &board->content->trades[trade];
            int64_t times =
                ((int64_t)lacking + entry->gain.amounts[i] - 1) / entry->gain.amounts[i];
            int32_t mean_rise_pct = int_saturate(entry->rise_pct * (times - 1) / 2);
            gold += times * int_percent(market_price(board, trade).amounts[GOLD],
                                        int_add(100, mean_rise_pct));
        }
    }
    return int_saturate(gold);
}

static struct purse whole_price(const struct purchase *purchase)
{
    struct purse price = purchase->price;

    purse_add(&price, &purchase->unlock);
    return price;
}

static int32_t preference_pct(const struct bot_style *style, const struct board *board,
                              int32_t kind)
{
    if (kind == style->only_tower) {
        return ONLY_TOWER_PCT;
    }
    if (!board->ruleset.has_rivals) {
        return 100;
    }
    struct random random = random_stream(style->preference_seed, (uint64_t)kind);
    return random_between(&random, 100 - PREFERENCE_SPREAD_PCT, 100 + PREFERENCE_SPREAD_PCT);
}

/* The rating of a purchase: risk removed for each gold, with all its costs counted as gold. */
static int64_t gain_for_gold(const struct budget *budget, const struct board *board,
                             const struct purchase *purchase, const struct bot_style *style,
                             int32_t extra_gold)
{
    int32_t lacking =
        int_max(purchase->price.amounts[GOLD] - board_purse(board, budget->seat)->amounts[GOLD], 0);
    int64_t gold = (int64_t)budget_gold_of(budget, &purchase->price) + extra_gold +
                   budget_gold_of(budget, &purchase->unlock) / UNLOCK_SHARES +
                   int_percent(lacking, WAITING_PCT);

    if (purchase->is_wall) {
        gold -= gold / 4 < budget->wall_gold ? gold / 4 : budget->wall_gold;
    }
    return purchase->gain.total * preference_pct(style, board, purchase->kind) /
               (100 * (gold + 1)) +
           1;
}

struct rated_purchase {
    struct purchase *purchase;
    int64_t rating;
};

static struct rated_purchase best_of(const struct budget *budget, const struct board *board,
                                     struct purchases *purchases, const struct bot_style *style,
                                     int32_t saving_waves)
{
    struct rated_purchase best = {NULL, 0};

    for (int32_t i = 0; i < purchases->count; i++) {
        struct purchase *purchase = &purchases->items[i];
        struct purse price = whole_price(purchase);
        if (purchase->gain.total > 0 && has_materials_in(budget, board, &price, saving_waves)) {
            int64_t rating = gain_for_gold(budget, board, purchase, style, 0);
            best = rating > best.rating ? (struct rated_purchase){purchase, rating} : best;
        }
    }
    return best;
}

/* The best of those that need materials from the market. What those cost counts in part, since
 * materials are in the rating already. */
static struct rated_purchase best_by_market(const struct budget *budget, const struct board *board,
                                            struct purchases *purchases,
                                            const struct bot_style *style)
{
    struct rated_purchase best = {NULL, 0};

    for (int32_t i = 0; i < purchases->count; i++) {
        struct purchase *purchase = &purchases->items[i];
        struct purse price = whole_price(purchase);
        int32_t gold = purchase->gain.total > 0 ? market_gold(budget, board, &price) : NONE;
        if (gold > 0) {
            int64_t rating = gain_for_gold(budget, board, purchase, style, gold / 2);
            best = rating > best.rating ? (struct rated_purchase){purchase, rating} : best;
        }
    }
    return best;
}

struct purchase *budget_choose(struct budget *budget, const struct board *board,
                               struct purchases *purchases, const struct bot_style *style)
{
    budget->set_aside = (struct purse){{0}};

    struct rated_purchase today = best_of(budget, board, purchases, style, 0);
    struct rated_purchase later = best_of(budget, board, purchases, style, SAVING_WAVES);
    struct rated_purchase bought = best_by_market(budget, board, purchases, style);

    if (bought.rating > today.rating && bought.rating * WORTH_SAVING_PCT > later.rating * 100 &&
        !style->casual) {
        budget->set_aside = whole_price(bought.purchase);
        return bought.purchase;
    }
    if (later.rating * 100 > today.rating * WORTH_SAVING_PCT && !style->casual) {
        budget->set_aside = whole_price(later.purchase);
        today = best_of(budget, board, purchases, style, 0);
    }
    return today.purchase;
}
