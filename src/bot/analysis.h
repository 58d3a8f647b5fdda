/* All that a strategist has worked out about a board, brought up to date only when it is needed. */
#ifndef REDOUBT_BOT_ANALYSIS_H
#define REDOUBT_BOT_ANALYSIS_H

#include "bot/economy.h"

/* What a part of the outlook was made from. */
struct outlook_stamp {
    uint32_t layout_revision;
    int32_t last_building_id;
    int32_t building_count;
    int32_t wave;
    int32_t relic_count;
    int32_t unlocked_count;
    int32_t is_set;
};

/* Start one as `{.style = style}`, which it borrows. */
struct outlook {
    const struct style *style;
    struct blueprint blueprint;
    struct defence defence;
    struct wishes wishes;
    struct budget budget;
    struct venture venture;
    bool has_venture;

    struct outlook_stamp blueprint_stamp;
    struct outlook_stamp defence_stamp;
    struct outlook_stamp wishes_stamp;
};

void outlook_free(struct outlook *outlook);

/* Each of these includes those before it. */
void outlook_plan(struct outlook *outlook, const struct board *board);
void outlook_appraise(struct outlook *outlook, const struct board *board);
void outlook_shop(struct outlook *outlook, const struct board *board);

#endif
