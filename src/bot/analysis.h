/* A strategist's cache of what it has worked out about a board. Each part is computed on demand. */
#ifndef REDOUBT_BOT_ANALYSIS_H
#define REDOUBT_BOT_ANALYSIS_H

#include "bot/economy.h"

enum analysis_part {
    ANALYSIS_PLAN,
    ANALYSIS_DEFENCE,   /* with the budget */
    ANALYSIS_PURCHASES, /* with the investment */
};

/* The cache key: all is computed again when any of this changes. */
struct analysis_stamp {
    uint32_t layout_revision;
    int32_t last_building_id;
    int32_t building_count;
    int32_t wave;
    int32_t relic_count;
    int32_t unlocked_count;
};

struct board_analysis;

/* What the planner sees in a placement of a tile. All but the first are in thousandths. */
struct tile_merits {
    int64_t roads; /* a rating of the whole map afterwards */
    int32_t extras;
    int32_t forks;
    int32_t dead_end; /* a loss */
};

/* Judgements that a stronger bot makes in place of the planner's own. */
struct adviser {
    void *context;

    /* As budget_choose(). The analysis has its purchases up to date. */
    struct purchase *(*choose_purchase)(void *context, struct board_analysis *analysis,
                                        const struct board *board);

    /* One choice of the open draft. False leaves it to the planner. */
    bool (*rate_choice)(void *context, struct board_analysis *analysis, const struct board *board,
                        int32_t choice, struct choice_rating *rating);

    /* The worth of the map after a placement, or with only `roads` set of the map as it is. */
    int64_t (*rate_map)(void *context, const struct board *board, const struct tile_merits *merits);

    /* Whether the defence can spare the gold for a camp. */
    bool (*can_invest)(void *context, const struct board *board);
};

/* The Block or tile that it has just picked, which need not be rated again to be placed. */
struct picked_choice {
    bool is_known;
    int32_t tick;
    int32_t draft; /* how many the board had opened */
    int32_t choice;
    struct choice_rating rating;
};

/* Start one as `{.style = style, .seat = seat}`. It borrows the style. */
struct board_analysis {
    const struct bot_style *style;
    const struct adviser *adviser; /* borrowed, or NULL */
    int32_t seat;
    struct maze_plan plan;
    struct defence defence;
    struct purchases purchases;
    struct budget budget;
    struct investment investment;
    bool has_investment; /* that its habit would make; an adviser may still say no */
    struct picked_choice picked;
    struct board *trial_board; /* working space for placing tiles, or NULL */

    struct analysis_stamp stamp;
    int32_t valid_parts; /* the first so many are up to date */
};

void analysis_free(struct board_analysis *analysis);

/* Brings `last`, and the parts before it on which it is built, up to date. */
void analysis_update(struct board_analysis *analysis, const struct board *board,
                     enum analysis_part last);

#endif
