/* The pages that sell things: buildings and their unlocks, specialisations, and nodes. */
#ifndef REDOUBT_VIEW_GAME_PAGES_SHOP_H
#define REDOUBT_VIEW_GAME_PAGES_SHOP_H

#include "view/game/pages/page.h"

extern const struct page_kind build_page;
extern const struct page_kind specialise_page;
extern const struct page_kind node_page;

#endif
