/* The logic of every bot but idle and random. It takes the first task that yields a move. */
#ifndef REDOUBT_BOT_STRATEGIST_H
#define REDOUBT_BOT_STRATEGIST_H

#include "bot/analysis.h"
#include "bot/exploits/juggling.h"
#include "bot/exploits/rebuilding.h"
#include "bot/sending.h"

/* All that its spending depends on. While none of it changes, it need not think again. */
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
    struct rebuilder rebuilder;

    struct decision_inputs idle_inputs; /* those with which it last had nothing to buy */
    int32_t walled_round; /* the last half of a wave in which it built all the walls it could */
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
