/* The sandbox's list of enemies, to try a defence against any of them. */
#ifndef REDOUBT_VIEW_GAME_PAGES_SPAWN_H
#define REDOUBT_VIEW_GAME_PAGES_SPAWN_H

#include "view/game/pages/page.h"

extern const struct page_kind spawn_page;

#endif
