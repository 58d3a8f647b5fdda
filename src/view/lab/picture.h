/* One pane of an exhibit, drawn at any scale. */
#ifndef REDOUBT_VIEW_LAB_PICTURE_H
#define REDOUBT_VIEW_LAB_PICTURE_H

#include "view/lab/camera.h"
#include "view/lab/exhibit.h"

struct pane_picture {
    const struct exhibit *exhibit;
    int32_t pane;
    const struct camera *camera; /* already aimed */
    const struct point *cursor;  /* NULL for none */
    bool has_focus;              /* the terminal's cursor is to rest on that cell */
};

/* Fills the camera's box. Returns the roles that it drew, a bit for each. */
uint32_t picture_draw(const struct pane_picture *picture, struct canvas *canvas);

/* Numbers the columns and rows round the picture, if cells are large and `room` allows. */
void picture_draw_rulers(const struct pane_picture *picture, struct canvas *canvas,
                         struct box room);

#endif
