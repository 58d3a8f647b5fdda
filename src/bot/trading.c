#include "bot/trading.h"

#include "base/integer.h"
#include "bot/effect_worth.h"
#include "bot/party/manners.h"
#include "core/combat/condition.h"
#include "core/economy/market.h"

enum {
    /* With fewer waves left than this, materials lose their worth, and a node does not pay. */
    MATERIAL_WAVES = 8,
    NODE_WAVES = 14,

    /* What a draft of relics is worth, in thousandths of the board's strength. */
    RELIC_DRAFT_WORTH = 80,

    /* A life is worth this many thousandths, divided by those that are left. */
    LAST_LIFE_WORTH = 100,
    POINT_WORTH = 6,

    /* A tower that has cost this much is worth building walls round. */
    WALLED_TOWER_GOLD = 80,
};

/* The gold in towers that would do as much as so many thousandths of the board's strength. */
static int64_t gold_of_worth(const struct budget *budget, int64_t worth)
{
    return worth * budget->tower_gold / 1000;
}

/* What the seat's resources are worth to it. Each is worth less as the end of the game nears. */
static int64_t gold_of_holding(const struct budget *budget, const struct board *board,
                               const struct purse *purse)
{
    int64_t gold = (int64_t)budget_gold_of(budget, purse) - purse->amounts[GOLD] +
                   gold_of_worth(budget, (int64_t)purse->amounts[POINTS] * POINT_WORTH);
    int64_t lives_worth = (int64_t)purse->amounts[LIVES] * LAST_LIFE_WORTH / board_lives(board);

    return purse->amounts[GOLD] + gold_of_worth(budget, lives_worth) +
           gold * int_min(budget->waves_left, MATERIAL_WAVES) / MATERIAL_WAVES;
}

/* In percent: the gain for gold of a purchase, against the mean of all that stands. */
static int32_t return_pct(struct board_analysis *analysis, const struct board *board,
                          struct purchase *purchase)
{
    int64_t gold = budget_gold_of_gain(&analysis->budget, &analysis->defence,
                                       purchases_gain(&analysis->purchases, board, purchase));
    int64_t pct = 100 * gold / int_add(budget_gold_of(&analysis->budget, &purchase->price), 1);

    return int_clamp(int_saturate(pct), 1, MAX_CONTENT_PCT);
}

/*
 * The gold that does as much, spent on the best purchase, as `gold` does in the towers that stand.
 * Once a purchase shows that to be `enough` or less, the rest need not be rated.
 */
static int64_t gold_at_best_return(struct board_analysis *analysis, const struct board *board,
                                   int64_t gold, int64_t enough)
{
    int32_t best_pct = 1;

    for (int32_t i = 0;
         i < analysis->purchases.count && (gold < 0 || gold * 100 / best_pct > enough); i++) {
        best_pct = int_max(best_pct, return_pct(analysis, board, &analysis->purchases.items[i]));
    }
    return gold * 100 / best_pct;
}

/* In gold, and exact if above `to_beat`. Materials are bought only when a purchase lacks them. */
static int64_t trade_profit(struct board_analysis *analysis, const struct board *board,
                            int32_t trade, int64_t to_beat)
{
    const struct budget *budget = &analysis->budget;
    const struct trade *entry = &board->content->trades[trade];
    struct purse price = market_price(board, trade);

    if (budget_gold_of(budget, &entry->gain) > entry->gain.amounts[GOLD] ||
        !budget_has_materials(budget, board, &price)) {
        return 0;
    }
    int64_t worth = effect_list_worth(budget, board, &entry->effects) +
                    (entry->drafts_relic && !board->state.drafts.open ? RELIC_DRAFT_WORTH : 0);
    int64_t balance =
        gold_of_holding(budget, board, &entry->gain) - gold_of_holding(budget, board, &price);

    return balance + (worth != 0
                          ? gold_at_best_return(analysis, board, gold_of_worth(budget, worth),
                                                to_beat - balance)
                          : 0);
}

static bool best_trade(struct board_analysis *analysis, const struct board *board,
                       struct move *move)
{
    int64_t best_profit = 0;

    for (int32_t trade = 0; trade < board->content->counts[SECTION_MARKET]; trade++) {
        struct move candidate = move_trade(board, analysis->seat, trade);
        int64_t profit = move_is_legal(board, &candidate)
                             ? trade_profit(analysis, board, trade, best_profit)
                             : 0;
        if (profit > best_profit) {
            best_profit = profit;
            *move = move_because(candidate, MOTIVE_SURPLUS, 0);
        }
    }
    return best_profit > 0;
}

/* Whether an effect in force is for towers between walls, and this tower lacks only those. */
static bool wants_walls(const struct board *board, const struct building *tower)
{
    struct tower_site site = {tower->kind, tower->tier, tower->at, tower->owner};

    for (int32_t i = 0; i < board->effect_count; i++) {
        struct effect anywhere = board->effects[i];
        anywhere.when = WHEN_ALWAYS;
        if (board->effects[i].when == WHEN_WALLED && anywhere.amount > 0 &&
            board_effect_is_for(board, &anywhere, tower->owner) &&
            condition_matches(board, &site, &anywhere) &&
            !condition_matches(board, &site, &board->effects[i])) {
            return true;
        }
    }
    return false;
}

static bool wall_beside(const struct board_analysis *analysis, const struct board *board,
                        struct point tower, struct move *move)
{
    for (int32_t kind = 0; kind < board->content->counts[SECTION_BUILDINGS]; kind++) {
        bool is_wall = board->content->buildings[kind].role == ROLE_WALL &&
                       construction_is_open(board, analysis->seat, kind);
        for (int32_t i = 0; is_wall && i < 9; i++) {
            struct point at = {tower.x + i % 3 - 1, tower.y + i / 3 - 1};
            int32_t cell = grid_index(&board->grid, at);
            *move = move_because(move_build(board, analysis->seat, kind, at), MOTIVE_SUPPORT, 0);
            if (!analysis->plan.reserved[cell] && !board->on_route[cell] &&
                move_is_legal(board, move)) {
                return true;
            }
        }
    }
    return false;
}

static bool wall_a_tower(const struct board_analysis *analysis, const struct board *board,
                         struct move *move)
{
    for (int32_t i = 0; i < board->towers.count; i++) {
        const struct building *tower = &board->buildings[board->towers.items[i].slot];
        if (manners_owns(board, analysis->seat, tower) &&
            tower->paid.amounts[GOLD] >= WALLED_TOWER_GOLD && wants_walls(board, tower) &&
            wall_beside(analysis, board, tower->at, move)) {
            return true;
        }
    }
    return false;
}

bool trading_move(struct board_analysis *analysis, const struct board *board, struct move *move)
{
    bool has_market = board->content->counts[SECTION_MARKET] > 0;
    bool wants_node = analysis->style->economy != ECONOMY_NONE &&
                      (!has_market || analysis->budget.waves_left >= NODE_WAVES);

    if (wants_node && economy_best_node(board, &analysis->plan, &analysis->budget, move)) {
        return true;
    }
    return (!analysis->style->casual && wall_a_tower(analysis, board, move)) ||
           best_trade(analysis, board, move);
}
