/* Gaining a relic, and the odds of drawing one. */
#ifndef REDOUBT_CORE_DRAFTS_RELICS_H
#define REDOUBT_CORE_DRAFTS_RELICS_H

#include "core/state/board.h"

void relic_gain(struct board *board, int32_t relic);

/* Its weight in a draft, or with `uninvited` among the banes given at random. 0 if it is held. */
int32_t relic_weight(const struct board *board, int32_t relic, bool uninvited);

#endif
