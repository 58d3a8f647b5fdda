/* The lab's first screen: the open lab and the lessons, under a wave that spreads as BFS does. */
#ifndef REDOUBT_VIEW_LAB_MENU_H
#define REDOUBT_VIEW_LAB_MENU_H

#include "view/widgets/list.h"

/* `notice` may be empty. */
void lab_menu_draw(struct canvas *canvas, const struct settings *settings, struct list *list,
                   const struct list_item items[], const char *notice);

#endif
