/* Selling: a building goes when its refund would buy more strength elsewhere, or on its own cell.
 */
#ifndef REDOUBT_BOT_EXPERT_SELLING_H
#define REDOUBT_BOT_EXPERT_SELLING_H

#include "bot/budget.h"
#include "bot/expert/appraisal.h"

struct sale {
    struct point at;
    int32_t successor; /* the kind to build there at once, or NONE */
    int64_t profit;    /* in millionths of the strength; 0 if nothing should be sold */
};

/* `gold_gain` is what one gold gains on the best buy. The appraisal must be up to date. */
struct sale selling_choose(struct appraisal *appraisal, const struct board *board,
                           const struct budget *budget, int32_t gold_gain);

#endif
