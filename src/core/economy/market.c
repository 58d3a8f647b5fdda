#include "core/economy/market.h"

#include "core/drafts/drafts.h"
#include "core/drafts/relics.h"
#include "core/economy/effects.h"
#include "core/economy/payments.h"

/* What is restocked is stocked for each player, so in co-op a party's worth counts as one. */
static int32_t times_made(const struct board *board, int32_t trade)
{
    return board->state.trades_made[trade] /
           (board->content->trades[trade].restocks ? board_party_size(board) : 1);
}

struct purse market_price(const struct board *board, int32_t trade)
{
    const struct trade *entry = &board->content->trades[trade];
    struct purse price =
        purse_scaled(&entry->cost, 100 + entry->rise_pct * times_made(board, trade));
    price.amounts[GOLD] =
        effects_scale(price.amounts[GOLD], board->effect_totals[EFFECT_MARKET_COST]);
    return price;
}

enum refusal market_check(const struct board *board, int32_t trade)
{
    const struct trade *entry = &board->content->trades[trade];
    if (board->state.waves.number < entry->from_wave ||
        (entry->drafts_relic && board->ruleset.has_free_relics)) {
        return REFUSAL_LOCKED;
    }
    bool is_in_stock = times_made(board, trade) < entry->stock &&
                       board->state.trades_made[trade] < MAX_TRADES_MADE &&
                       (!entry->drafts_relic || drafts_can_offer_relics(board));
    return is_in_stock ? REFUSAL_NONE : REFUSAL_OUT_OF_STOCK;
}

void market_trade(struct board *board, int32_t seat, int32_t trade)
{
    const struct trade *entry = &board->content->trades[trade];
    board->state.trades_made[trade]++;
    payments_refund(board, seat, &entry->gain);
    emit(board, EVENT_TRADE, trade, 0);
    if (entry->effects.count > 0 || entry->gain.amounts[LIVES] > 0) {
        effects_grant(board, entry->effects.items, entry->effects.count);
        relics_take_effect(board);
    }
    if (entry->drafts_relic) {
        drafts_offer_relics(board, seat);
    }
}

void market_restock(struct board *board)
{
    for (int32_t trade = 0; trade < board->content->counts[SECTION_MARKET]; trade++) {
        if (board->content->trades[trade].restocks) {
            board->state.trades_made[trade] = 0;
        }
    }
}
