#include "bot/party/stand_in.h"

#include "bot/effect_worth.h"
#include "core/drafts/drafts.h"

enum {
    /* It buys one thing at most in this time. */
    THINKING_GAP_TICKS = 2 * TICKS_PER_SECOND,

    /* Margins of the defence. Above the first it buys nothing; above the second it keeps gold. */
    AMPLE_MARGIN_PCT = 170,
    SAFE_MARGIN_PCT = 120,

    /* How many purchases it tries when they are refused, as when enemies stand on the site. */
    MAX_REFUSALS = 8,
};

/* A draft is left to the player until it is about to lapse, or holds up a whole party. */
static bool must_answer_draft(const struct board *board, int32_t seat)
{
    if (!drafts_await(board, seat)) {
        return false;
    }
    if (board->ruleset.is_coop) {
        return drafts_turn_ticks_left(board) == 0;
    }
    int32_t open_pulses = board->state.versus.pulse - board->state.drafts.opened_pulse;
    return !board->ruleset.has_rivals ||
           open_pulses + 1 >= board->content->rules.versus.draft_pulses;
}

/* Blocks and tiles would shape the player's maze, so they are worth nothing to it. */
static int64_t rate_prize(struct board_analysis *analysis, const struct board *board, int32_t prize)
{
    switch (board->state.drafts.offer.section) {
    case SECTION_BUILDINGS:
        return 1 + purchases_rate_kind(&analysis->purchases, board, prize);
    case SECTION_RELICS:
        return relic_has_drawback(board, prize) ? 0 : relic_worth(&analysis->budget, board, prize);
    default:
        return 0;
    }
}

static struct move answer_draft(struct board_analysis *analysis, const struct board *board)
{
    const struct offer *offer = &board->state.drafts.offer;
    struct move move = move_make(analysis->seat, COMMAND_SKIP, NULL, (struct point){0, 0});
    int64_t best_worth = 0;

    analysis_update(analysis, board, ANALYSIS_PURCHASES);
    for (int32_t i = 0; i < offer->count; i++) {
        int64_t worth = rate_prize(analysis, board, offer->choices[i]);
        struct move pick = move_make(
            analysis->seat, COMMAND_PICK,
            content_label(board->content, offer->section, offer->choices[i])->id, move.command.at);
        if (worth > best_worth && move_is_legal(board, &pick)) {
            best_worth = worth;
            move = pick;
        }
    }
    return move;
}

/* The best buy that needs no unlock and no trade, if it can be had for so much gold. */
static bool buy(struct board_analysis *analysis, const struct board *board, int32_t spare_gold,
                struct move *move)
{
    struct purchases *purchases = &analysis->purchases;

    analysis_update(analysis, board, ANALYSIS_PURCHASES);
    for (enum resource resource = GOLD; resource < RESOURCE_COUNT; resource++) {
        analysis->budget.suppliers[resource] = NONE;
    }
    for (int32_t i = 0; i < purchases->count; i++) {
        struct purchase *purchase = &purchases->items[i];
        if (purchase->next_tier == 0 &&
            !construction_is_open(board, analysis->seat, purchase->kind)) {
            purchase_drop(purchase);
        }
    }
    for (int32_t i = 0; i < MAX_REFUSALS; i++) {
        struct purchase *best = budget_choose(&analysis->budget, board, purchases, analysis->style);
        if (best == NULL ||
            price_of_tier(board, analysis->seat, best->kind, best->next_tier).amounts[GOLD] >
                spare_gold) {
            return false;
        }
        *move = purchase_move(best, board, analysis->seat);
        if (move_is_legal(board, move)) {
            return true;
        }
        purchase_drop(best);
    }
    return false;
}

bool stand_in_move(struct stand_in *stand_in, struct board_analysis *analysis,
                   const struct board *board, struct move *move)
{
    int32_t gold = board_purse(board, analysis->seat)->amounts[GOLD];

    if (!stand_in->has_begun) {
        *stand_in = (struct stand_in){gold / 2, true, board->state.tick - THINKING_GAP_TICKS};
    }
    if (int_abs(board->state.tick - stand_in->thought_tick) < THINKING_GAP_TICKS) {
        return false;
    }
    stand_in->thought_tick = board->state.tick;
    if (must_answer_draft(board, analysis->seat)) {
        *move = answer_draft(analysis, board);
        return true;
    }
    analysis_update(analysis, board, ANALYSIS_DEFENCE);
    int32_t margin_pct = defence_margin_pct(&analysis->defence);
    return margin_pct < AMPLE_MARGIN_PCT &&
           buy(analysis, board, margin_pct < SAFE_MARGIN_PCT ? gold : gold - stand_in->kept_gold,
               move);
}
