/* Beside the map: pseudocode with its line lit, the queue in order, and any warning. */
#ifndef REDOUBT_VIEW_LAB_EXHIBIT_VIEW_H
#define REDOUBT_VIEW_LAB_EXHIBIT_VIEW_H

#include "view/lab/camera.h"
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

/* An exhibit with all its commentary, laid out to suit the room. Handouts are drawn so too. */

struct exhibit_view {
    const struct exhibit *exhibit;
    struct camera *camera; /* drawing aims it, at the first pane */
    struct point cursor;
    bool shows_cursor;
    bool hides_queue; /* while a student is asked what comes next */
    int32_t focus;    /* the pane that the keys change */
    const char *pace; /* as from autoplay_describe(), or empty */
};

/* Fills the top `rows` of the canvas. The last of them tells of the cell under the cursor. */
void exhibit_view_draw(const struct exhibit_view *view, struct canvas *canvas, int32_t rows);

/* The columns and rows in which a map of modest size shows whole, with a number in each cell. */
struct point exhibit_view_print_size(const struct exhibit *exhibit);

/* How far to the right of the first pane the second one lies. */
int32_t exhibit_view_pane_offset(int32_t columns);

#endif
