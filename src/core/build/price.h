/* What things cost and return on this board, relics included. */
#ifndef REDOUBT_CORE_BUILD_PRICE_H
#define REDOUBT_CORE_BUILD_PRICE_H

#include "core/state/board.h"

/* To build (tier 0), or to upgrade to a later tier. */
struct purse price_of_tier(const struct board *board, int32_t kind, int32_t tier);

struct purse price_of_node(const struct board *board);

/* What selling it returns. */
struct purse price_refund(const struct board *board, const struct building *building);

#endif
