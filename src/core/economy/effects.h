/* The effects of the relics held, summed. */
#ifndef REDOUBT_CORE_ECONOMY_EFFECTS_H
#define REDOUBT_CORE_ECONOMY_EFFECTS_H

#include "core/state/board.h"

/* Brings `effect_totals` up to date. */
void effects_refresh(struct board *board);

/* The sum of an effect on one building kind, status or resource, whichever the effect is about. */
int32_t effects_on(const struct board *board, enum effect_kind effect, int32_t subject);

/* `value` changed by a sum of percentages, but never to less than a tenth. */
int32_t effects_scale(int32_t value, int32_t change_pct);

#endif
