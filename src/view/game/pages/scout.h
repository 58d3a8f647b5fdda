/* The waves to come, in words: who is in each, how tough they are and what they do. */
#ifndef REDOUBT_VIEW_GAME_PAGES_SCOUT_H
#define REDOUBT_VIEW_GAME_PAGES_SCOUT_H

#include "view/game/pages/page.h"

extern const struct page_kind scout_page;

#endif
