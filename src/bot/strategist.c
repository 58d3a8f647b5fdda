#include "bot/strategist.h"

#include <string.h>

#include "base/integer.h"
#include "bot/drafts/drafting.h"
#include "bot/party/manners.h"
#include "bot/trading.h"
#include "core/build/construction.h"
#include "core/drafts/drafts.h"

enum {
    JUGGLING_GAP_TICKS = TICKS_PER_SECOND,
    STALL_TICKS = 20 * TICKS_PER_SECOND,

    /* How many purchases it tries when they are refused, as when enemies stand on the site. */
    MAX_REFUSALS = 8,
};

struct strategist strategist_start(const struct bot_style *style, int32_t seat,
                                   struct random random)
{
    return (struct strategist){.analysis = {.style = style, .seat = seat},
                               .random = random,
                               .send_budget.seat = seat,
                               .juggler.seat = seat,
                               .rebuilder.seat = seat};
}

void strategist_free(struct strategist *strategist)
{
    analysis_free(&strategist->analysis);
}

/* Walls are built in a batch as a wave begins or ends, since each makes the analysis stale. */
static bool build_wall(struct strategist *strategist, const struct board *board, struct move *move)
{
    struct board_analysis *analysis = &strategist->analysis;
    int32_t round = 1 + board->state.waves.number + board->state.waves.cleared;
    int32_t wall = strategist->walled_round != round
                       ? maze_plan_wall_kind(board, strategist->analysis.seat)
                       : NONE;

    if (wall == NONE) {
        return false;
    }
    struct purse price = price_of_tier(board, strategist->analysis.seat, wall, 0);
    if (analysis->style->route != ROUTE_LONGEST &&
        !budget_has_materials(&analysis->budget, board, &price)) {
        strategist->walled_round = round;
        return false;
    }
    analysis_update(analysis, board, ANALYSIS_PLAN);
    for (int32_t i = 0; i < analysis->plan.wall_count; i++) {
        const struct planned_wall *planned = &analysis->plan.walls[i];
        if (analysis->plan.rank[planned->cell] > 0) {
            *move = move_because(
                move_build(board, analysis->seat, wall, grid_point(&board->grid, planned->cell)),
                MOTIVE_MAZE, planned->gain_steps);
            if (move_is_legal(board, move)) {
                return true;
            }
        }
    }
    strategist->walled_round = round;
    return false;
}

/* A weapon with a bonus against big enemies is set to target the strongest. */
static bool aim_tower(const struct strategist *strategist, const struct board *board,
                      struct move *move)
{
    bool aims = !strategist->analysis.style->casual && strategist->analysis.adviser == NULL;

    for (int32_t i = 0; aims && i < board->towers.count; i++) {
        const struct building *tower = &board->buildings[board->towers.items[i].slot];
        const struct weapon *weapon = &board_tier_of(board, tower)->weapon;
        if (weapon->giant_pct > 0 && tower->tower.priority == PRIORITY_FIRST &&
            manners_owns(board, strategist->analysis.seat, tower)) {
            *move = move_make(strategist->analysis.seat, COMMAND_TARGET,
                              priority_names[PRIORITY_STRONG], tower->at);
            return move_is_legal(board, move);
        }
    }
    return false;
}

static bool wants_investment(const struct board_analysis *analysis, const struct board *board)
{
    const struct adviser *adviser = analysis->adviser;

    return analysis->has_investment &&
           (adviser == NULL || adviser->can_invest(adviser->context, board));
}

static int32_t spare_gold(const struct strategist *strategist, const struct board *board)
{
    return board_purse(board, strategist->analysis.seat)->amounts[GOLD] -
           strategist->send_budget.gold_hundredths / 100;
}

enum decision {
    DECISION_BUY,
    DECISION_SAVE,
    DECISION_DROP,
};

/* `gold` is what the move needs to be of any use, which for an unlock includes the building. */
static enum decision decide_purchase(struct strategist *strategist, const struct board *board,
                                     const struct move *move, int32_t gold)
{
    enum refusal refusal = command_check(board, &move->command);

    if (refusal != REFUSAL_NONE && refusal != REFUSAL_TOO_POOR) {
        return DECISION_DROP;
    }
    if (refusal == REFUSAL_NONE && spare_gold(strategist, board) >= gold) {
        return DECISION_BUY;
    }
    strategist->saving_for = *move;
    strategist->saving_gold = gold;
    strategist->is_saving = true;
    return DECISION_SAVE;
}

static struct purchase *choose_purchase(struct board_analysis *analysis, const struct board *board)
{
    const struct adviser *adviser = analysis->adviser;

    return adviser != NULL
               ? adviser->choose_purchase(adviser->context, analysis, board)
               : budget_choose(&analysis->budget, board, &analysis->purchases, analysis->style);
}

static bool buy(struct strategist *strategist, const struct board *board, struct move *move)
{
    struct board_analysis *analysis = &strategist->analysis;
    enum decision decision = DECISION_DROP;

    analysis_update(analysis, board, ANALYSIS_PURCHASES);
    strategist->is_saving = false;
    if (trading_move(analysis, board, move)) {
        return true;
    }
    if (wants_investment(analysis, board) &&
        budget_has_materials(&analysis->budget, board, &analysis->investment.price)) {
        *move = analysis->investment.move;
        decision =
            decide_purchase(strategist, board, move, analysis->investment.price.amounts[GOLD]);
    }
    for (int32_t i = 0; decision == DECISION_DROP && i < MAX_REFUSALS; i++) {
        struct purchase *purchase = choose_purchase(analysis, board);
        if (purchase == NULL) {
            break;
        }
        *move = purchase_move(purchase, board, analysis->seat);
        decision = decide_purchase(
            strategist, board, move,
            price_of_tier(board, strategist->analysis.seat, purchase->kind, purchase->next_tier)
                .amounts[GOLD]);
        if (decision == DECISION_DROP) {
            purchase_drop(purchase);
        }
    }
    return decision == DECISION_BUY;
}

static bool send(struct strategist *strategist, const struct board *board, struct move *move)
{
    struct board_analysis *analysis = &strategist->analysis;

    if (!board->ruleset.has_rivals) {
        return false;
    }
    analysis_update(analysis, board, ANALYSIS_DEFENCE);
    sending_save(&strategist->send_budget, board, analysis->style->sends,
                 defence_margin_pct(&analysis->defence));
    return sending_move(&strategist->send_budget, board, analysis->style->sends,
                        &strategist->random, move);
}

static bool spend(struct strategist *strategist, const struct board *board, struct move *move)
{
    struct decision_inputs now = {*board_purse(board, strategist->analysis.seat),
                                  board->layout_revision, board->state.waves.number,
                                  board->state.waves.cleared, board->state.relic_count};

    if (now.purse.amounts[GOLD] != strategist->idle_inputs.purse.amounts[GOLD] &&
        send(strategist, board, move)) {
        return true;
    }

    /* Gold that does not yet buy what it is saving for changes nothing, nor do friends' towers. */
    if (strategist->is_saving && spare_gold(strategist, board) < strategist->saving_gold) {
        strategist->idle_inputs.purse.amounts[GOLD] = now.purse.amounts[GOLD];
        if (board->ruleset.is_coop) {
            strategist->idle_inputs.layout_revision = now.layout_revision;
        }
    }
    if (memcmp(&now, &strategist->idle_inputs, sizeof now) == 0 ||
        manners_holds_back(board, strategist->analysis.seat)) {
        return false;
    }

    /* The plan leads enemies past the towers, so the first tower comes before any wall. */
    bool lacks_towers =
        strategist->analysis.style->route == ROUTE_PLANNED && board->towers.count == 0;
    if ((lacks_towers && buy(strategist, board, move)) || build_wall(strategist, board, move) ||
        aim_tower(strategist, board, move) || buy(strategist, board, move)) {
        return true;
    }
    strategist->idle_inputs = now;
    return false;
}

static bool answer_draft(struct strategist *strategist, const struct board *board,
                         struct move *move)
{
    if (!drafts_await(board, strategist->analysis.seat)) {
        strategist->stalled_ticks = 0;
        return false;
    }

    /* An open draft stops the countdown, which the stalling bot exploits. */
    strategist->stalled_ticks += board->state.tick != strategist->last_tick;
    if (strategist->analysis.style->stalls &&
        (board->ruleset.is_coop ? drafts_turn_ticks_left(board) > STALL_TICKS
                                : strategist->stalled_ticks < STALL_TICKS)) {
        return false;
    }
    *move = drafting_move(&strategist->analysis, board);
    return true;
}

static bool juggle(struct strategist *strategist, const struct board *board, struct move *move)
{
    /* In a party it is asked only on one tick in so many. */
    bool is_time = board->state.tick % JUGGLING_GAP_TICKS < board_party_size(board) ||
                   strategist->juggler.must_close;
    int32_t wall = strategist->analysis.style->juggles && is_time
                       ? maze_plan_wall_kind(board, strategist->analysis.seat)
                       : NONE;

    return wall != NONE && !manners_keeps_route(board, strategist->analysis.seat) &&
           juggling_move(&strategist->juggler, board, wall, move);
}

static bool rebuild(struct strategist *strategist, const struct board *board, struct move *move)
{
    if (!strategist->analysis.style->rebuilds) {
        return false;
    }

    /* A tower that is put back as it was gives it nothing new to think about. */
    if (strategist->rebuilder.must_restore) {
        strategist->idle_inputs.layout_revision = board->layout_revision;
    }
    return rebuilding_move(&strategist->rebuilder, board, move);
}

/* With the board clear, the gold spent and its captain in place, waiting earns nothing. */
static bool call_wave(const struct strategist *strategist, const struct board *board,
                      struct move *move)
{
    const struct bot_style *style = strategist->analysis.style;
    const struct waves *waves = &board->state.waves;
    const struct captain *captain = &board_member(board, strategist->analysis.seat)->captain;

    if (waves->open_count > 0 || board->state.drafts.open ||
        (waves->countdown_ticks != NONE && (style->casual || style->stalls)) ||
        !point_equal(captain->at, captain->goal) ||
        !manners_can_call_wave(board, strategist->analysis.seat)) {
        return false;
    }
    *move = move_make(strategist->analysis.seat, COMMAND_WAVE, NULL, (struct point){0, 0});
    return true;
}

bool strategist_move(struct strategist *strategist, const struct board *board, struct move *move)
{
    bool has_move = rebuild(strategist, board, move) || answer_draft(strategist, board, move) ||
                    juggle(strategist, board, move) || spend(strategist, board, move) ||
                    call_wave(strategist, board, move);

    strategist->last_tick = board->state.tick;
    return has_move;
}
