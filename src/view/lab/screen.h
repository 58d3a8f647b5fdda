/* Draws the lab. */
#ifndef REDOUBT_VIEW_LAB_SCREEN_H
#define REDOUBT_VIEW_LAB_SCREEN_H

#include "view/lab/lab.h"

enum {
    LAB_HELP_PAGES = 2,
};

/* Notes in the lab where things were put, for scrolling and the mouse. */
void lab_draw(struct lab *lab, struct canvas *canvas);

#endif
