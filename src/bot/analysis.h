/* All that a strategist has worked out about a board, brought up to date only when it is needed. */
#ifndef REDOUBT_BOT_ANALYSIS_H
#define REDOUBT_BOT_ANALYSIS_H

#include "bot/economy.h"

/* What a part of the analysis was made from. */
struct analysis_stamp {
    uint32_t layout_revision;
    int32_t last_building_id;
    int32_t building_count;
    int32_t wave;
    int32_t relic_count;
    int32_t unlocked_count;
    int32_t is_set;
};

/* Start one as `{.style = style, .seat = seat}`. It borrows the style. */
struct board_analysis {
    const struct bot_style *style;
    int32_t seat;
    struct maze_plan plan;
    struct defence defence;
    struct purchases purchases;
    struct budget budget;
    struct investment investment;
    bool has_investment;

    struct analysis_stamp plan_stamp;
    struct analysis_stamp defence_stamp;
    struct analysis_stamp purchases_stamp;
};

void analysis_free(struct board_analysis *analysis);

/* Each of these includes those before it. */
void analysis_update_plan(struct board_analysis *analysis, const struct board *board);
void analysis_update_defence(struct board_analysis *analysis, const struct board *board);
void analysis_update_purchases(struct board_analysis *analysis, const struct board *board);

#endif
