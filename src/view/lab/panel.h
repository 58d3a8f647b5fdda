/* Beside the map: pseudocode with its line lit, the queue in order, and any warning. */
#ifndef REDOUBT_VIEW_LAB_PANEL_H
#define REDOUBT_VIEW_LAB_PANEL_H

#include "view/lab/exhibit.h"

enum {
    PANEL_NARROW_COLUMNS = 19,
    PANEL_COLUMNS = 33,
};

/* A box that is wide and low gets the list beside the code. */
void lab_panel_draw(struct canvas *canvas, struct box box, const struct commentary *commentary);

/* As many of a set of roles as fit one row, after what the numbers mean. */
void lab_panel_draw_legend(struct canvas *canvas, struct box row, uint32_t roles,
                           const char *caption);

#endif
