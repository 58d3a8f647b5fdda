/* The player behind every bot that thinks: what it attends to, in order. */
#ifndef REDOUBT_BOT_STRATEGIST_H
#define REDOUBT_BOT_STRATEGIST_H

#include "bot/analysis.h"
#include "bot/juggling.h"
#include "bot/sending.h"

/* All that can change its mind, apart from the passing of time. */
struct decision_inputs {
    struct purse purse;
    uint32_t layout_revision;
    int32_t wave;
    int32_t cleared;
    int32_t relic_count;
};

struct strategist {
    struct board_analysis analysis;
    struct random random;
    struct send_budget send_budget;
    struct juggler juggler;

    struct decision_inputs idle_inputs; /* in which it last had nothing to buy */
    int32_t walled_round; /* the last in which it built all the walls that it could, from 1 */
    int32_t stalled_ticks;
    int32_t last_tick;
    struct move saving_for;
    int32_t saving_gold; /* what that needs */
    bool is_saving;
};

/* It borrows the style. */
struct strategist strategist_start(const struct bot_style *style, int32_t seat,
                                   struct random random);
void strategist_free(struct strategist *strategist);

/* A legal move, or false to wait; `saving_for` then says for what, if `is_saving`. */
bool strategist_move(struct strategist *strategist, const struct board *board, struct move *move);

#endif
