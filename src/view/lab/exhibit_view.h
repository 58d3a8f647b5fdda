/*
 * Lays out and draws an exhibit: a title bar, the map, and a panel with the pseudocode, the queue
 * and any warning. The lab and printed handouts both use it.
 */
#ifndef REDOUBT_VIEW_LAB_EXHIBIT_VIEW_H
#define REDOUBT_VIEW_LAB_EXHIBIT_VIEW_H

#include "view/lab/overview.h"

struct exhibit_view {
    const struct exhibit *exhibit;
    struct camera *camera;      /* drawing aims it, at the first pane */
    struct overview *overviews; /* by pane; drawing brings them up to date */
    struct point cursor;
    bool shows_cursor;
    bool hides_outcome; /* while a student is asked to predict it: no queue, and no warning */
    bool is_printed;    /* cells are as wide as this frame needs, though the next may differ */
    int32_t focus;      /* the pane that the keys change */
    const char *pace;   /* as from autoplay_describe(), or empty */
};

/* Fills the top `rows` of the canvas. The last of them tells of the cell under the cursor. */
void exhibit_view_draw(const struct exhibit_view *view, struct canvas *canvas, int32_t rows);

/* Whether the map is of modest size. Its size in print then depends on the frame. */
bool exhibit_view_prints_numbers(const struct exhibit *exhibit);

/* The columns and rows in which a map of modest size shows whole, with a number in each cell. */
struct point exhibit_view_print_size(const struct exhibit *exhibit);

/* How far to the right of the first pane the second one lies. */
int32_t exhibit_view_pane_offset(int32_t columns);

#endif
