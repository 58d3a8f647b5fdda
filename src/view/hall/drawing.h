/* Lays the hall out for the size of the terminal, and draws it or its help. */
#ifndef REDOUBT_VIEW_HALL_DRAWING_H
#define REDOUBT_VIEW_HALL_DRAWING_H

#include "view/hall/screen.h"

/* It has no animation: while nothing happens on the server, no byte goes to the terminal. */
void hall_screen_draw(struct hall_screen *screen, struct canvas *canvas);

#endif
