/* A strategist's answer to a draft: it rates each choice at its best place, and takes the best. */
#ifndef REDOUBT_BOT_DRAFTS_DRAFTING_H
#define REDOUBT_BOT_DRAFTS_DRAFTING_H

#include "bot/analysis.h"

/* The next step with the open draft: a pick, a placing or a skip. Always legal. */
struct move drafting_move(struct board_analysis *analysis, const struct board *board);

#endif
