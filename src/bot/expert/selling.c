#include "bot/expert/selling.h"

#include "base/integer.h"
#include "bot/party/manners.h"

enum {
    /* A sale must gain this much of what it loses, since later waves may need the tower again. */
    SALE_MARGIN_PCT = 280,

    /* In millionths of the strength. */
    MIN_PROFIT = 4000,

    /* Camps go when no more than so many waves are still to be called. */
    LAST_CAMP_WAVES = 1,
};

struct sale_search {
    struct appraisal *appraisal;
    const struct board *board;
    const struct budget *budget;
    struct best_buy buy;
    struct sale best;
};

static void consider(struct sale_search *search, struct sale sale)
{
    if (sale.profit > search->best.profit && sale.profit >= MIN_PROFIT) {
        search->best = sale;
    }
}

/* Whether the cell, if it were open, would be a short cut, or an equal way off a route. */
static bool holds_the_maze(const struct board *board, const struct building *building)
{
    int32_t nearest = INT32_MAX;
    int32_t farthest = 0;
    bool is_by_route = false;

    for (int32_t way = 0; way < DIRECTION_COUNT; way++) {
        int32_t cell = grid_index(&board->grid, point_step(building->at, way));
        int32_t steps = board->field.steps[cell];
        is_by_route = is_by_route || board->on_route[cell];
        nearest = steps != FIELD_UNREACHED ? int_min(nearest, steps) : nearest;
        farthest = int_max(farthest, steps);
    }
    return board->ruleset.ground != GROUND_ROAD && building->platform == NONE &&
           farthest - nearest >= (is_by_route ? 2 : 3);
}

/* Returns the strength that the building stands for. */
static int32_t consider_sale(struct sale_search *search, const struct building *building)
{
    const struct board *board = search->board;
    struct purse refund = price_refund(board, building);
    struct sale sale = {building->at, NONE, 0};
    int64_t gold = budget_gold_of(search->budget, &refund);
    int32_t loss = -appraisal_gain(search->appraisal, board,
                                   (struct tower_site){NONE, 0, sale.at, building->owner});

    if (holds_the_maze(board, building)) {
        sale.successor = maze_plan_wall_kind(board, search->budget->seat);
        if (sale.successor == NONE) {
            return loss;
        }
        struct purse price = price_of_tier(board, search->budget->seat, sale.successor, 0);
        gold = purse_covers(board_purse(board, search->budget->seat), &price)
                   ? gold - budget_gold_of(search->budget, &price)
                   : 0;
    }

    /* A tower of some use is not sold for gold that would then lie waiting. */
    sale.profit = gold * search->buy.gold_gain - int_percent(loss, SALE_MARGIN_PCT);
    if (refund.amounts[GOLD] < search->buy.lacking_gold && loss > MIN_PROFIT) {
        sale.profit = 0;
    }
    consider(search, sale);
    return loss;
}

/* Each tier of one kind that the seat could pay for at once, in place of a tower. */
static void consider_successor(struct sale_search *search, const struct building *tower,
                               int32_t loss, int32_t kind)
{
    const struct board *board = search->board;
    const struct building_kind *successor = &board->content->buildings[kind];
    struct purse refund = price_refund(board, tower);
    struct purse means = *board_purse(board, search->budget->seat);
    struct purse levels_price = {{0}};

    purse_add(&means, &refund);
    for (int32_t tier = 0; tier < successor->level_count + successor->specialisation_count;
         tier++) {
        struct purse price = price_of_tier(board, tower->owner, kind, tier);
        purse_add(&price, &levels_price);
        levels_price = tier < successor->level_count ? price : levels_price;
        if (purse_covers(&means, &price)) {
            int64_t gold =
                budget_gold_of(search->budget, &price) - budget_gold_of(search->budget, &refund);
            int64_t gain = appraisal_gain(search->appraisal, board,
                                          (struct tower_site){kind, tier, tower->at, tower->owner});
            consider(search, (struct sale){tower->at, kind,
                                           gain - gold * search->buy.gold_gain -
                                               int_percent(loss, SALE_MARGIN_PCT - 100)});
        }
    }
}

struct sale selling_choose(struct appraisal *appraisal, const struct board *board,
                           const struct budget *budget, struct best_buy buy)
{
    struct sale_search search = {appraisal, board, budget, buy, {.successor = NONE}};
    const struct building *weakest = NULL;
    int32_t least_loss = INT32_MAX;
    int32_t stride = 1 + board->towers.count / appraisal_allowance(board);

    for (int32_t i = 0; budget->waves_left <= LAST_CAMP_WAVES && i < board->camps.count; i++) {
        const struct building *camp = &board->buildings[board->camps.items[i].slot];
        if (manners_owns(board, budget->seat, camp)) {
            consider_sale(&search, camp);
        }
    }

    /* Of very many towers, each wave looks at another sample. */
    for (int32_t i = board->state.waves.number % stride;
         board->towers.count > 1 && i < board->towers.count; i += stride) {
        const struct building *tower = &board->buildings[board->towers.items[i].slot];
        int32_t loss =
            manners_owns(board, budget->seat, tower) ? consider_sale(&search, tower) : INT32_MAX;
        weakest = loss < least_loss ? tower : weakest;
        least_loss = int_min(loss, least_loss);
    }
    for (int32_t kind = 0; weakest != NULL && kind < board->content->counts[SECTION_BUILDINGS];
         kind++) {
        if (kind != weakest->kind && board->content->buildings[kind].role == ROLE_TOWER &&
            construction_is_open(board, budget->seat, kind)) {
            consider_successor(&search, weakest, least_loss, kind);
        }
    }
    return search.best;
}
