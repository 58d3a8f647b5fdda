/* Camps and nodes: what they will gather, and which is worth adding. */
#ifndef REDOUBT_BOT_ECONOMY_H
#define REDOUBT_BOT_ECONOMY_H

#include "bot/budget.h"

/* What a wave is expected to bring a seat, besides bounties. */
struct purse economy_income(const struct board *board, int32_t seat);

struct investment {
    struct move move;
    struct purse price;
    int32_t payback_tenths; /* of a wave */
};

/*
 * The camp or upgrade that pays back soonest, of those whose materials are at hand. False if a bot
 * of this habit would not buy it. Unless the defence `is_safe`, it buys only its first camps.
 */
bool economy_best_investment(const struct board *board, const struct maze_plan *plan,
                             const struct budget *budget, enum economy_habit habit, bool is_safe,
                             struct investment *investment);

/* A node beside a camp, if the points for one are there. */
bool economy_best_node(const struct board *board, const struct maze_plan *plan,
                       const struct budget *budget, struct move *move);

#endif
