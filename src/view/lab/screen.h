/* Draws the lab. */
#ifndef REDOUBT_VIEW_LAB_SCREEN_H
#define REDOUBT_VIEW_LAB_SCREEN_H

#include "view/lab/lab.h"
#include "view/widgets/list.h"

/* Notes in the lab where things were put, for scrolling and the mouse. */
void lab_draw(struct lab *lab, struct canvas *canvas);

/* The lab's first screen: the open lab and the lessons, under a wave that spreads as BFS does. */

/* `notice` may be empty. */
void lab_menu_draw(struct canvas *canvas, const struct settings *settings, struct list *list,
                   const struct list_item items[], const char *notice);

#endif
