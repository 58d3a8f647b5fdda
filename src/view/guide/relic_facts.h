/* A relic's emblem, and each of its effects in words made from the numbers. */
#ifndef REDOUBT_VIEW_GUIDE_RELIC_FACTS_H
#define REDOUBT_VIEW_GUIDE_RELIC_FACTS_H

#include "view/widgets/sheet.h"

/* TILE_SIDE rows, centred. */
void relic_picture(struct sheet *sheet, const struct content *content, const struct relic *relic);

/* A line for each, which says whether it is a boon or a bane. */
void relic_effects(struct sheet *sheet, const struct content *content, const struct relic *relic);

/* Whether it does nothing but harm. */
bool relic_is_bane(const struct relic *relic);

#endif
