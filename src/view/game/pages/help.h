/* What is under the cursor and what the keys do, and the way from there into the guide. */
#ifndef REDOUBT_VIEW_GAME_PAGES_HELP_H
#define REDOUBT_VIEW_GAME_PAGES_HELP_H

#include "view/game/pages/page.h"

extern const struct page_kind help_page;
extern const struct page_kind guide_page;

#endif
