#include "bot/expert/prospects.h"

#include "base/integer.h"
#include "base/memory.h"
#include "bot/effect_worth.h"
#include "core/drafts/relics.h"

enum {
    /* It looks ahead to the spending of this much gold for each wave left, up to so many waves. */
    WAVE_GOLD = 45,
    MAX_WAVES_AHEAD = 20,

    /* The best kind of tower gets this share of what is left, and its return then falls to this. */
    BEST_KIND_PCT = 35,
    REPEAT_PCT = 75,

    /* How much the planner's guess at an effect counts, where the estimate cannot see it. */
    GUESS_PCT = 80,

    /* The same for the planner's merits of a tile. */
    TILE_EXTRAS_PCT = 100,
    TILE_FORKS_PCT = 130,
    TILE_DEAD_END_PCT = 130,
};

/* The effects, besides those on towers, that show in the estimate or in the prices of towers. */
static const bool is_estimated[EFFECT_KIND_COUNT] = {
    [EFFECT_COST] = true,        [EFFECT_UPGRADE_COST] = true, [EFFECT_UNLOCK] = true,
    [EFFECT_STATUS_TIME] = true, [EFFECT_STATUS_POWER] = true, [EFFECT_ENEMY_HP] = true,
    [EFFECT_ENEMY_SPEED] = true, [EFFECT_ENEMY_SHIELD] = true, [EFFECT_ELITES] = true,
    [EFFECT_ESCORT] = true,      [EFFECT_ENEMY_TRAIT] = true,  [EFFECT_BOSS_TRAIT] = true,
};

void prospects_free(struct prospects *prospects)
{
    analysis_free(&prospects->analysis);
    appraisal_free(&prospects->appraisal);
    board_free(prospects->copy);
}

/* The gain for each gold of a new tower, at the best of its last level and its specialisations. */
static int32_t best_return(struct prospects *prospects, const struct board *board,
                           const struct purchase *purchase)
{
    const struct building_kind *kind = &board->content->buildings[purchase->kind];
    int64_t levels_gold = 1;
    int32_t best = 0;

    for (int32_t tier = 0; tier < kind->level_count + kind->specialisation_count; tier++) {
        struct purse price = price_of_tier(board, prospects->analysis.seat, purchase->kind, tier);
        int64_t gold = levels_gold + budget_gold_of(&prospects->analysis.budget, &price);
        if (tier >= kind->level_count - 1) {
            struct tower_site tower = {purchase->kind, tier, purchase->at,
                                       prospects->analysis.seat};
            best = int_max(best,
                           (int32_t)(appraisal_gain(&prospects->appraisal, board, tower) / gold));
        }
        levels_gold = tier < kind->level_count ? gold : levels_gold;
    }
    return best;
}

/* The mean return of the kinds of tower, weighted towards the best. It uses up `returns`. */
static int64_t mean_return(int32_t returns[], int32_t count)
{
    int64_t mean = 0;

    for (int32_t left_pct = 100; left_pct > 1;) {
        int32_t share_pct = int_max(int_percent(left_pct, BEST_KIND_PCT), 1);
        int32_t best = 0;
        for (int32_t kind = 1; kind < count; kind++) {
            best = returns[kind] > returns[best] ? kind : best;
        }
        mean += (int64_t)returns[best] * share_pct / 100;
        returns[best] = int_percent(returns[best], REPEAT_PCT);
        left_pct -= share_pct;
    }
    return mean;
}

/* The strength that a board can expect to reach. */
static int64_t prospects_of(struct prospects *prospects, const struct board *board)
{
    struct board_analysis *analysis = &prospects->analysis;
    int32_t returns[MAX_BUILDING_KINDS] = {0};
    int32_t kind = NONE;

    analysis->valid_parts = 0;
    analysis_update(analysis, board, ANALYSIS_PURCHASES);
    appraisal_update(&prospects->appraisal, board);
    for (int32_t i = 0; i < analysis->purchases.count; i++) {
        struct purchase *purchase = &analysis->purchases.items[i];
        if (purchase->next_tier == 0 && purchase->kind != kind &&
            purchases_gain(&analysis->purchases, board, purchase) > 0) {
            kind = purchase->kind;
            returns[kind] = best_return(prospects, board, purchase);
        }
    }
    int64_t gold = WAVE_GOLD * int_min(analysis->budget.waves_left, MAX_WAVES_AHEAD);
    int64_t growth = gold * mean_return(returns, board->content->counts[SECTION_BUILDINGS]);
    return (int64_t)prospects->appraisal.present.strength * int_saturate(GAIN_ONE + growth) /
           GAIN_ONE;
}

/* In thousandths: the planner's guess at the effects in force that the estimate cannot see. */
static int64_t guess_rest(const struct budget *budget, const struct board *board,
                          const struct board *with)
{
    int64_t worth = 0;

    for (int32_t i = 0; i < with->effect_count; i++) {
        struct effect_list list = {1, {with->effects[i]}};
        enum effect_kind *kind = &list.items[0].effect;

        /* The estimate sees that more enemies are harder to stop, but not that they pay more. */
        *kind = *kind == EFFECT_ENEMY_COUNT ? EFFECT_BOUNTY : *kind;
        if (!effect_is_on_towers(*kind) && !is_estimated[*kind] &&
            board_effect_is_for(with, &with->effects[i], budget->seat)) {
            worth += effect_list_worth(budget, board, &list);
        }
    }
    return worth;
}

int64_t prospects_rate_prize(struct prospects *prospects, const struct board *board,
                             const struct budget *budget, int32_t choice)
{
    struct board *copy = prospects->copy = board_copy(prospects->copy, board);

    if (choice == board->state.drafts.offer.choices[0]) {
        prospects->without = prospects_of(prospects, board);
    }
    if (board->state.drafts.offer.section == SECTION_RELICS) {
        relic_gain(copy, choice);
    } else {
        construction_unlock(copy, choice);
    }

    /* A gift of materials is in the guess, and must not also make towers seem cheaper. */
    MEMORY_COPY(copy->state.purses, board->state.purses, MAX_PARTY);
    return (prospects_of(prospects, copy) - prospects->without) * GAIN_ONE /
               (prospects->without + 1) +
           (guess_rest(budget, board, copy) - guess_rest(budget, board, board)) * GAIN_ONE / 1000 *
               GUESS_PCT / 100;
}

int64_t prospects_rate_map(struct prospects *prospects, const struct board *board,
                           const struct tile_merits *merits)
{
    int32_t bonus = (merits->extras * TILE_EXTRAS_PCT + merits->forks * TILE_FORKS_PCT -
                     merits->dead_end * TILE_DEAD_END_PCT) /
                    100;

    appraisal_update(&prospects->appraisal, board);
    return int_saturate(merits->roads * prospects->appraisal.present.strength / STRENGTH_ONE) *
           (int64_t)int_max(1000 + bonus, 1);
}
