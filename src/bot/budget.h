/* What materials are worth to a bot, and so which purchase is the best buy. */
#ifndef REDOUBT_BOT_BUDGET_H
#define REDOUBT_BOT_BUDGET_H

#include "bot/purchases.h"

struct budget {
    int32_t seat;           /* whose purse it is */
    struct purse gold_each; /* the worth of one of each resource */
    struct purse income;    /* expected from a wave */
    struct purse set_aside; /* for something better than can be had today */
    int32_t wall_gold;      /* the worth of the next planned wall */
    int32_t tower_gold;     /* all that stands in towers, whoever owns them */
    int32_t waves_left;
    int32_t suppliers[RESOURCE_COUNT]; /* the trade that sells each for gold, or NONE */
};

/* Leaves `set_aside` empty. */
struct budget budget_make(const struct board *board, int32_t seat, const struct maze_plan *plan,
                          const struct purse *income, enum economy_habit habit);

int32_t budget_gold_of(const struct budget *budget, const struct purse *purse);

/* A gain of the defence, as the gold that would buy as much. */
int32_t budget_gold_of_gain(const struct budget *budget, const struct defence *defence,
                            int64_t gain);

/* Whether the seat has all of a price but its gold, besides what is set aside. */
bool budget_has_materials(const struct budget *budget, const struct board *board,
                          const struct purse *price);

/*
 * The best buy that lacks nothing that gold cannot buy, or NULL. If a far better one is a few
 * waves' materials away, those are set aside first.
 */
struct purchase *budget_choose(struct budget *budget, const struct board *board,
                               struct purchases *purchases, const struct bot_style *style);

#endif
