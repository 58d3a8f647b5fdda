/* What a tower or another building does, written from the content so that it is never stale. */
#ifndef REDOUBT_VIEW_GUIDE_BUILDING_FACTS_H
#define REDOUBT_VIEW_GUIDE_BUILDING_FACTS_H

#include "view/widgets/sheet.h"

/* Its sprite and name, leaving the line open. */
void building_title(struct sheet *sheet, const struct building_kind *kind, int32_t tier);

/* A sentence or two, which wrap. `weapon` is the tier's own, or that with boosts. */
void tier_facts(struct sheet *sheet, const struct content *content, const struct tier *tier,
                const struct weapon *weapon);

/* The whole entry: every level and specialisation, with `marked_tier` (or NONE) picked out. */
void building_facts(struct sheet *sheet, const struct content *content, int32_t kind,
                    int32_t marked_tier);

void damage_facts(struct sheet *sheet, const struct damage_kind *kind);

#endif
