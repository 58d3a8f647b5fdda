/*
 * How the expert rates a relic, a tower or a tile in a draft: it takes the prize on a copy of the
 * board, and estimates the strength that the defence would then have, and would reach with the best
 * buys.
 */
#ifndef REDOUBT_BOT_EXPERT_PROSPECTS_H
#define REDOUBT_BOT_EXPERT_PROSPECTS_H

#include "bot/analysis.h"
#include "bot/expert/appraisal.h"

/* Working space. Start one as `{.analysis = {style, adviser, seat}}`. */
struct prospects {
    struct board_analysis analysis;
    struct appraisal appraisal;
    struct board *copy;
    int64_t without; /* the strength to expect with no prize from the open draft */
};

void prospects_free(struct prospects *prospects);

/* In millionths of the strength. Below zero if it does harm. Ask for each choice in turn. */
int64_t prospects_rate_prize(struct prospects *prospects, const struct board *board,
                             const struct budget *budget, int32_t choice);

/* As the adviser's rate_map(). It weighs the towers that stand, and the sites for more. */
int64_t prospects_rate_map(struct prospects *prospects, const struct board *board,
                           const struct tile_merits *merits);

#endif
