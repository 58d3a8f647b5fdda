/* The title screen. It has no animation, so that an idle player costs a server nothing. */
#ifndef REDOUBT_VIEW_MENU_TITLE_H
#define REDOUBT_VIEW_MENU_TITLE_H

#include "view/widgets/page.h"

/* Draws the page's list of up to eleven items beside the fort. The subtitle goes in a corner. */
void title_draw(struct page *page, const struct settings *settings, struct canvas *canvas);

#endif
