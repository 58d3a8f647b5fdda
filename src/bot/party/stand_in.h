/* The bot that plays for somebody who is absent. It adds to the defence, and does nothing else. */
#ifndef REDOUBT_BOT_PARTY_STAND_IN_H
#define REDOUBT_BOT_PARTY_STAND_IN_H

#include "bot/analysis.h"

/* Zeroed, it has just taken over. */
struct stand_in {
    int32_t kept_gold; /* half of what it found in the purse */
    bool has_begun;
    int32_t thought_tick;
};

/* A legal move, or false to wait. The analysis must have a style with ROUTE_NONE. */
bool stand_in_move(struct stand_in *stand_in, struct board_analysis *analysis,
                   const struct board *board, struct move *move);

#endif
