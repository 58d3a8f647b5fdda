/* Draws the lab, and the menu that leads to it. */
#ifndef REDOUBT_VIEW_LAB_SCREEN_H
#define REDOUBT_VIEW_LAB_SCREEN_H

#include "view/lab/lab.h"
#include "view/widgets/list.h"

/* Records the layout in the lab, for scrolling and the mouse. */
void lab_draw(struct lab *lab, struct canvas *canvas);

/* The list of the open lab and the lessons, under a picture of BFS. `notice` may be empty. */
void lab_menu_draw(struct canvas *canvas, const struct settings *settings, struct list *list,
                   const struct list_item items[], const char *notice);

#endif
