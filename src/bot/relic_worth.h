/* A rough price for any relic, from its effects. */
#ifndef REDOUBT_BOT_RELIC_WORTH_H
#define REDOUBT_BOT_RELIC_WORTH_H

#include "bot/budget.h"

/* In thousandths of the board's whole strength; below zero for a bane. */
int32_t relic_worth(const struct board *board, const struct budget *budget, int32_t relic);

#endif
