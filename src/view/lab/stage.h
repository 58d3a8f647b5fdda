/* An exhibit with all its commentary, laid out to suit the room. Handouts are drawn so too. */
#ifndef REDOUBT_VIEW_LAB_STAGE_H
#define REDOUBT_VIEW_LAB_STAGE_H

#include "view/lab/camera.h"
#include "view/lab/exhibit.h"

struct stage {
    const struct exhibit *exhibit;
    struct camera *camera; /* drawing aims it, at the first pane */
    struct point cursor;
    bool shows_cursor;
    bool hides_queue; /* while a student is asked what comes next */
    int32_t focus;    /* the pane that the keys change */
    const char *pace; /* as from autoplay_describe(), or empty */
};

/* Fills the top `rows` of the canvas. The last of them tells of the cell under the cursor. */
void stage_draw(const struct stage *stage, struct canvas *canvas, int32_t rows);

/* The columns and rows in which a map of modest size shows whole, with a number in each cell. */
struct point stage_size_for_print(const struct exhibit *exhibit);

/* How far to the right of the first pane the second one lies. */
int32_t stage_pane_offset(int32_t columns);

#endif
