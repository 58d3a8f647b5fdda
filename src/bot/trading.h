/* What a strategist buys besides towers and the maze: nodes, trades, and walls for an effect. */
#ifndef REDOUBT_BOT_TRADING_H
#define REDOUBT_BOT_TRADING_H

#include "bot/analysis.h"

/* A legal move that is worth making before any purchase. The analysis must be up to date. */
bool trading_move(struct board_analysis *analysis, const struct board *board, struct move *move);

#endif
