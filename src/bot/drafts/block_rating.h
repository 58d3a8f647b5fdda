/* Where a Block is best placed, and what it is worth there. */
#ifndef REDOUBT_BOT_DRAFTS_BLOCK_RATING_H
#define REDOUBT_BOT_DRAFTS_BLOCK_RATING_H

#include "bot/analysis.h"

/* The analysis must have its defence up to date. */
struct choice_rating block_rate(const struct board_analysis *analysis, const struct board *board,
                                int32_t block);

#endif
