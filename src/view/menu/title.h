/* The first screen. It is still, so that a player who lingers there costs a server nothing. */
#ifndef REDOUBT_VIEW_MENU_TITLE_H
#define REDOUBT_VIEW_MENU_TITLE_H

#include "view/widgets/page.h"

/* Draws the page's list of up to eleven items beside the fort. Its subtitle is a greeting. */
void title_draw(struct page *page, const struct settings *settings, struct canvas *canvas);

#endif
