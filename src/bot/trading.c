#include "bot/trading.h"

bool trading_move(struct board_analysis *analysis, const struct board *board, struct move *move)
{
    return analysis->style->economy != ECONOMY_NONE &&
           economy_best_node(board, &analysis->plan, &analysis->budget, move);
}
