/* Where a tile is best placed, and what the map is worth afterwards. */
#ifndef REDOUBT_BOT_DRAFTS_TILE_RATING_H
#define REDOUBT_BOT_DRAFTS_TILE_RATING_H

#include "bot/analysis.h"

/* The analysis must have its defence up to date. */
struct choice_rating tile_rate(struct board_analysis *analysis, const struct board *board,
                               int32_t tile);

#endif
