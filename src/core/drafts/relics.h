/* Gaining relics, and which may turn up. */
#ifndef REDOUBT_CORE_DRAFTS_RELICS_H
#define REDOUBT_CORE_DRAFTS_RELICS_H

#include "core/state/board.h"

void relic_gain(struct board *board, int32_t relic);

/* How likely it is in a draft, or with `uninvited` as a bane that befalls. 0 if it is held. */
int32_t relic_weight(const struct board *board, int32_t relic, bool uninvited);

#endif
