#include "bot/expert/shopping.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
    /* A gain is worked out again when it is this old. */
    MAX_AGE_WAVES = 2,

    /* New towers are rated at their later tiers too, at the best so many sites. */
    DEEP_SITES = 1,

    /* A gain that takes more commands to reach counts this much less for each. */
    STEP_DISCOUNT_PCT = 7,

    /* A new tower counts for more than its gain, since it also brings upgrades to choose from. */
    NEW_TOWER_PCT = 105,
};

void shopping_free(struct shopping *shopping)
{
    purchases_free(&shopping->purchases);
    free(shopping->gains);
    free(shopping->old_gains);
    *shopping = (struct shopping){0};
}

/* What was known of the same purchase on the last list, or NULL. */
static const struct known_gain *find_old(const struct shopping *shopping,
                                         const struct known_gain *known)
{
    for (int32_t i = 0; i < shopping->old_count; i++) {
        const struct known_gain *old = &shopping->old_gains[i];
        if (point_equal(old->tower.at, known->tower.at) && old->tower.kind == known->tower.kind &&
            old->tower.tier == known->tower.tier && old->standing_tier == known->standing_tier) {
            return old;
        }
    }
    return NULL;
}

static void set_gain(struct purchase *purchase, const struct known_gain *known,
                     const struct board *board)
{
    int32_t level =
        int_min(known->tower.tier, board->content->buildings[purchase->kind].level_count);
    int32_t pct = 100 - STEP_DISCOUNT_PCT * (level - known->standing_tier - 1);

    pct = purchase->next_tier == 0 ? pct * NEW_TOWER_PCT / 100 : pct;
    purchase->gain = (struct gain){.total = (int64_t)known->gain * pct};
}

static void appraise(struct known_gain *known, const struct board *board,
                     struct appraisal *appraisal)
{
    known->gain = appraisal_gain(appraisal, board, known->tower);
    known->wave = board->state.waves.number;
    known->is_fresh = true;
}

static void add(struct shopping *shopping, const struct board *board, struct appraisal *appraisal,
                struct purchase purchase)
{
    struct purchases *purchases = &shopping->purchases;
    struct known_gain known = {
        .tower = {purchase.kind, purchase.tier, purchase.at, shopping->seat},
        .standing_tier =
            purchase.next_tier > 0 ? board_building_at(board, purchase.at)->tier : NONE,
    };
    const struct known_gain *old = find_old(shopping, &known);
    bool is_due = old == NULL || int_abs(board->state.waves.number - old->wave) >= MAX_AGE_WAVES;

    if (is_due && shopping->appraisals_left > 0) {
        shopping->appraisals_left--;
        appraise(&known, board, appraisal);
    } else if (old != NULL) {
        known.gain = old->gain;
        known.wave = old->wave;
    } else {
        return;
    }
    set_gain(&purchase, &known, board);
    MEMORY_RESERVE(purchases->items, purchases->capacity, purchases->count + 1);
    MEMORY_RESERVE(shopping->gains, shopping->gain_capacity, purchases->count + 1);
    shopping->gains[purchases->count] = known;
    purchases->items[purchases->count++] = purchase;
}

/* A new tower, with all its upgrades to the last level and to each specialisation. */
static void add_later_tiers(struct shopping *shopping, const struct board *board,
                            struct appraisal *appraisal, struct purchase purchase)
{
    const struct building_kind *kind = &board->content->buildings[purchase.kind];

    for (int32_t tier = 1; tier < kind->level_count + kind->specialisation_count; tier++) {
        struct purchase later = purchase;
        struct purse price = price_of_tier(board, shopping->seat, purchase.kind, tier);
        purse_add(&later.price, &price);
        later.tier = tier;
        if (tier >= kind->level_count - 1) {
            add(shopping, board, appraisal, later);
        }
        purchase = tier < kind->level_count ? later : purchase;
    }
}

void shopping_list(struct shopping *shopping, const struct board *board,
                   struct board_analysis *analysis, struct appraisal *appraisal)
{
    int32_t site_counts[MAX_BUILDING_KINDS] = {0};

    MEMORY_RESERVE(shopping->old_gains, shopping->old_capacity, shopping->purchases.count + 1);
    MEMORY_COPY(shopping->old_gains, shopping->gains, shopping->purchases.count);
    shopping->seat = analysis->seat;
    shopping->old_count = shopping->purchases.count;
    shopping->purchases.count = 0;
    shopping->appraisals_left = appraisal_allowance(board);
    for (int32_t i = 0; i < analysis->purchases.count; i++) {
        struct purchase *purchase = &analysis->purchases.items[i];
        if (purchases_gain(&analysis->purchases, board, purchase) <= 0) {
            continue;
        }
        add(shopping, board, appraisal, *purchase);
        if (purchase->next_tier == 0 && site_counts[purchase->kind]++ < DEEP_SITES) {
            add_later_tiers(shopping, board, appraisal, *purchase);
        }
    }
}

struct purchase *shopping_choose(struct shopping *shopping, const struct board *board,
                                 struct board_analysis *analysis, struct appraisal *appraisal)
{
    for (int32_t left = appraisal_allowance(board);; left--) {
        struct purchase *best =
            budget_choose(&analysis->budget, board, &shopping->purchases, analysis->style);
        if (best == NULL) {
            return NULL;
        }
        struct known_gain *known = &shopping->gains[best - shopping->purchases.items];
        if (known->is_fresh || left == 0) {
            return best;
        }
        appraise(known, board, appraisal);
        set_gain(best, known, board);
    }
}

struct best_buy shopping_best_buy(struct shopping *shopping, const struct board *board,
                                  struct board_analysis *analysis, struct appraisal *appraisal)
{
    const struct purchase *best = shopping_choose(shopping, board, analysis, appraisal);

    if (best == NULL) {
        return (struct best_buy){0};
    }
    int32_t gold = int_add(budget_gold_of(&analysis->budget, &best->price), 1);
    return (struct best_buy){
        int_saturate(best->gain.total / 100 / gold),
        price_of_tier(board, analysis->seat, best->kind, best->next_tier).amounts[GOLD] -
            board_purse(board, analysis->seat)->amounts[GOLD]};
}
