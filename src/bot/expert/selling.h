/* Selling: a building goes when its refund would buy more strength elsewhere, or on its own cell.
 */
#ifndef REDOUBT_BOT_EXPERT_SELLING_H
#define REDOUBT_BOT_EXPERT_SELLING_H

#include "bot/expert/shopping.h"

struct sale {
    struct point at;
    int32_t successor; /* the kind to build there at once, or NONE */
    int64_t profit;    /* in millionths of the strength; 0 if nothing should be sold */
};

/* The appraisal must be up to date. */
struct sale selling_choose(struct appraisal *appraisal, const struct board *board,
                           const struct budget *budget, struct best_buy buy);

#endif
