/* Rough guesses at what effects are worth, in thousandths of the board's whole strength. */
#ifndef REDOUBT_BOT_EFFECT_WORTH_H
#define REDOUBT_BOT_EFFECT_WORTH_H

#include "bot/budget.h"

enum {
    /* About what all of a run's towers cost. A gift of resources is set against it. */
    RUN_GOLD = 3000,
};

/* Below zero if they do harm. */
int32_t effect_list_worth(const struct budget *budget, const struct board *board,
                          const struct effect_list *list);

/* With the bonus of its family, if one of that is held. */
int32_t relic_worth(const struct budget *budget, const struct board *board, int32_t relic);

/* Whether any of its effects does harm, however little. */
bool relic_has_drawback(const struct board *board, int32_t relic);

#endif
