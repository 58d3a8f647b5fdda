/* The open draft, as cards: a picture of each choice and what comes of it. */
#ifndef REDOUBT_VIEW_GAME_PAGES_DRAFT_H
#define REDOUBT_VIEW_GAME_PAGES_DRAFT_H

#include "view/game/pages/page.h"

extern const struct page_kind draft_page;

#endif
