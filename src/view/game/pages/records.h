/* The small pages: the wave's report, the log with the relics held, and the question on leaving. */
#ifndef REDOUBT_VIEW_GAME_PAGES_RECORDS_H
#define REDOUBT_VIEW_GAME_PAGES_RECORDS_H

#include "view/game/pages/page.h"

extern const struct page_kind report_page;
extern const struct page_kind log_page;
extern const struct page_kind quit_page;

#endif
