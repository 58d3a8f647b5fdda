/* The bestiary's entries, written from the content. */
#ifndef REDOUBT_VIEW_GUIDE_ENEMY_FACTS_H
#define REDOUBT_VIEW_GUIDE_ENEMY_FACTS_H

#include "view/widgets/sheet.h"

/* Its sprite and name, leaving the line open. The trait may be NONE. */
void enemy_title(struct sheet *sheet, const struct content *content, int32_t kind, int32_t trait);

/* All but the title. */
void enemy_facts(struct sheet *sheet, const struct content *content, int32_t kind);

void trait_facts(struct sheet *sheet, const struct content *content, int32_t trait);
void status_facts(struct sheet *sheet, const struct content *content, int32_t status);

#endif
