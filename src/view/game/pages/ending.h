/* The report after a game: its outcome, score and course, and where the replay is. */
#ifndef REDOUBT_VIEW_GAME_PAGES_ENDING_H
#define REDOUBT_VIEW_GAME_PAGES_ENDING_H

#include "view/game/pages/page.h"

extern const struct page_kind ending_page;

#endif
