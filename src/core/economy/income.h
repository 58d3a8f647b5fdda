/* What a cleared wave pays. */
#ifndef REDOUBT_CORE_ECONOMY_INCOME_H
#define REDOUBT_CORE_ECONOMY_INCOME_H

#include "core/state/board.h"

/* Pays it, and returns the gold in it. */
int32_t income_pay(struct board *board, bool flawless);

#endif
