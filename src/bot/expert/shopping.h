/*
 * Which tower or upgrade the expert buys next. It takes the planner's candidates, and appraises
 * them by the lazy greedy method: gains seldom rise as the defence grows, so each is remembered,
 * and worked out again only when it would be the best buy, or has grown old.
 */
#ifndef REDOUBT_BOT_EXPERT_SHOPPING_H
#define REDOUBT_BOT_EXPERT_SHOPPING_H

#include "bot/analysis.h"
#include "bot/expert/appraisal.h"

struct known_gain {
    struct tower_site tower;
    int32_t standing_tier; /* of the tower that it would upgrade, or NONE */
    int32_t gain;
    int32_t wave;
    bool is_fresh; /* it is of the board as it stands */
};

/* What more gold could do. Zeroed, there is nothing to buy. */
struct best_buy {
    int32_t gold_gain;    /* of each gold, in millionths of the strength */
    int32_t lacking_gold; /* for its first step */
};

/* Zeroed, it is empty. */
struct shopping {
    int32_t seat;
    struct purchases purchases; /* only its items are used */
    struct known_gain *gains;   /* one for each of those */
    int32_t gain_capacity;
    struct known_gain *old_gains;
    int32_t old_capacity;
    int32_t old_count;
    int32_t appraisals_left; /* for this list; a purchase that gets none waits for the next */
};

void shopping_free(struct shopping *shopping);

/* For a board that has changed. The analysis and the appraisal must be up to date. */
void shopping_list(struct shopping *shopping, const struct board *board,
                   struct board_analysis *analysis, struct appraisal *appraisal);

/* As budget_choose(). A purchase's gain is in hundredths of the appraisal's units. */
struct purchase *shopping_choose(struct shopping *shopping, const struct board *board,
                                 struct board_analysis *analysis, struct appraisal *appraisal);

struct best_buy shopping_best_buy(struct shopping *shopping, const struct board *board,
                                  struct board_analysis *analysis, struct appraisal *appraisal);

#endif
