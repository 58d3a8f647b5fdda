#include "bot/budget.h"

#include "base/integer.h"
#include "base/quotient.h"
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

/* What the seat would have to spend after saving for so many waves. Gold is no object. */
static struct purse spare_materials(const struct budget *budget, const struct board *board,
                                    int64_t waves)
{
    const struct purse *purse = board_purse(board, budget->seat);
    struct purse spare = {.amounts[GOLD] = INT32_MAX};

    for (int32_t i = GOLD + 1; i < RESOURCE_COUNT; i++) {
        spare.amounts[i] =
            int_max(0, int_saturate(purse->amounts[i] - budget->set_aside.amounts[i] +
                                    waves * budget->income.amounts[i]));
    }
    return spare;
}

bool budget_has_materials(const struct budget *budget, const struct board *board,
                          const struct purse *price)
{
    struct purse spare = spare_materials(budget, board, 0);

    return purse_covers(&spare, price);
}

/* The market's gold for the materials of a purchase that the seat lacks; NONE if it has not all. */
static int32_t market_gold(const struct budget *budget, const struct board *board,
                           const struct purchase *purchase)
{
    const struct purse *purse = board_purse(board, budget->seat);
    int64_t gold = 0;

    for (int32_t i = GOLD + 1; i < RESOURCE_COUNT; i++) {
        int32_t lacking =
            int_add(purchase->price.amounts[i], purchase->unlock.amounts[i]) - purse->amounts[i];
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

/* What a price means to a bot. Neighbours in a list often have one price, and so share this. */
struct buying_terms {
    const struct purchase *purchase; /* that they were made for, or NULL */
    int64_t gold;                    /* all its costs, counted as gold */
    int32_t market_gold;             /* as market_gold() */
    int32_t preference_pct;
    bool has_materials;
    bool will_have_materials; /* after saving */
};

struct rated_purchase {
    struct purchase *purchase;
    int64_t rating;
};

/* A search for the best buy by each way of getting the materials. */
struct buy_search {
    const struct budget *budget;
    const struct board *board;
    const struct bot_style *style;
    bool looks_ahead; /* or else it finds only `today` */
    struct purse spare_today;
    struct purse spare_later;

    struct rated_purchase today;
    struct rated_purchase later;
    struct rated_purchase bought; /* with materials from the market */
};

/* purse_covers() for whole_price(), which is asked too often to be made each time. */
static bool covers_whole_price(const struct purse *spare, const struct purchase *purchase)
{
    bool covers = true;

    for (int32_t i = GOLD + 1; i < RESOURCE_COUNT; i++) {
        covers &= purchase->price.amounts[i] <= spare->amounts[i] - purchase->unlock.amounts[i];
    }
    return covers;
}

static bool has_same_terms(const struct buying_terms *terms, const struct purchase *purchase)
{
    /* All new towers of one kind cost the same. */
    return terms->purchase != NULL && terms->purchase->kind == purchase->kind &&
           terms->purchase->tier == 0 && purchase->tier == 0;
}

static bool is_within_reach(const struct buying_terms *terms)
{
    return terms->will_have_materials || terms->market_gold > 0;
}

static void make_terms(struct buying_terms *terms, const struct buy_search *search,
                       const struct purchase *purchase)
{
    const struct budget *budget = search->budget;
    const struct board *board = search->board;

    terms->purchase = purchase;
    terms->has_materials = covers_whole_price(&search->spare_today, purchase);
    terms->will_have_materials = terms->has_materials;
    terms->market_gold = 0;
    if (search->looks_ahead && !terms->has_materials) {
        terms->will_have_materials = covers_whole_price(&search->spare_later, purchase);
        terms->market_gold = market_gold(budget, board, purchase);
    }
    if (is_within_reach(terms)) {
        int32_t lacking = int_max(
            purchase->price.amounts[GOLD] - board_purse(board, budget->seat)->amounts[GOLD], 0);
        terms->gold = (int64_t)budget_gold_of(budget, &purchase->price) +
                      int_percent(lacking, WAITING_PCT) +
                      budget_gold_of(budget, &purchase->unlock) / UNLOCK_SHARES;
        terms->preference_pct = preference_pct(search->style, board, purchase->kind);
    }
}

/* The rating of a purchase is the risk that it removes for each gold. */
static int64_t gain_for_gold(const struct budget *budget, const struct purchase *purchase,
                             const struct buying_terms *terms, int32_t extra_gold)
{
    int64_t gold = terms->gold + extra_gold;

    if (purchase->is_wall) {
        gold -= gold / 4 < budget->wall_gold ? gold / 4 : budget->wall_gold;
    }
    return quotient(purchase->gain.total * terms->preference_pct / 100, gold + 1) + 1;
}

static void keep_better(struct rated_purchase *best, struct purchase *purchase, int64_t rating)
{
    if (rating > best->rating) {
        *best = (struct rated_purchase){purchase, rating};
    }
}

static void find_best(struct buy_search *search, struct purchases *purchases)
{
    struct buying_terms terms = {0};

    for (int32_t i = 0; i < purchases->count; i++) {
        struct purchase *purchase = &purchases->items[i];
        if (purchase->is_rated && purchase->gain.total <= 0) {
            continue;
        }
        if (!has_same_terms(&terms, purchase)) {
            make_terms(&terms, search, purchase);
        }
        if (!is_within_reach(&terms) || purchases_gain(purchases, search->board, purchase) <= 0) {
            continue;
        }
        int64_t rating = gain_for_gold(search->budget, purchase, &terms, 0);
        keep_better(&search->today, purchase, terms.has_materials ? rating : 0);
        keep_better(&search->later, purchase, terms.will_have_materials ? rating : 0);

        /* What the market asks counts in part, since materials are in the rating already. */
        if (terms.market_gold > 0) {
            keep_better(&search->bought, purchase,
                        gain_for_gold(search->budget, purchase, &terms, terms.market_gold / 2));
        }
    }
}

struct purchase *budget_choose(struct budget *budget, const struct board *board,
                               struct purchases *purchases, const struct bot_style *style)
{
    budget->set_aside = (struct purse){{0}};

    struct buy_search search = {budget,
                                board,
                                style,
                                .looks_ahead = !style->casual,
                                .spare_today = spare_materials(budget, board, 0),
                                .spare_later = spare_materials(budget, board, SAVING_WAVES)};

    find_best(&search, purchases);
    if (search.bought.rating > search.today.rating &&
        search.bought.rating * WORTH_SAVING_PCT > search.later.rating * 100) {
        budget->set_aside = whole_price(search.bought.purchase);
        return search.bought.purchase;
    }
    if (search.later.rating * 100 > search.today.rating * WORTH_SAVING_PCT) {
        budget->set_aside = whole_price(search.later.purchase);
        search.spare_today = spare_materials(budget, board, 0);

        /* Setting materials aside only narrows the choice, so today's best may stand. */
        if (search.today.purchase != NULL &&
            !covers_whole_price(&search.spare_today, search.today.purchase)) {
            search.looks_ahead = false;
            search.today = (struct rated_purchase){0};
            find_best(&search, purchases);
        }
    }
    return search.today.purchase;
}
