/*
 * A zoomed-out picture, kept from one drawing to the next. Each of its characters stands for many
 * cells, so only those are drawn again where the exhibit says that a role may have changed.
 */
#ifndef REDOUBT_VIEW_LAB_OVERVIEW_H
#define REDOUBT_VIEW_LAB_OVERVIEW_H

#include "view/lab/camera.h"
#include "view/lab/exhibit.h"

/* Zeroed, it is ready. It serves one pane of one exhibit. */
struct overview {
    struct canvas canvas; /* a character for each square */
    uint32_t *roles;      /* by square: a bit for each that it shows */
    bool *is_stale;       /* by square */

    /* What it was drawn for. */
    struct camera camera;
    int32_t start_count;
    uint32_t map_revision;
    int32_t moment;
    struct point cursor;
};

/*
 * Finds the squares that are stale, which the caller then draws. That is all of them, if the
 * exhibit has been started again, or the camera or the kind of `screen` is another.
 */
void overview_find_stale(struct overview *overview, const struct exhibit *exhibit, int32_t pane,
                         const struct camera *camera, const struct canvas *screen);

/* Makes the square of this cell stale, and that of the last one. NULL is for no cursor. */
void overview_move_cursor(struct overview *overview, const struct point *cursor);

/* Moves `*square` on to the next that is stale, which then no longer is. False if none is left. */
bool overview_next_stale(struct overview *overview, int32_t *square);

/* Copies it to the camera's box. Returns a bit for each role that it shows. */
uint32_t overview_show(const struct overview *overview, struct canvas *screen);

void overview_free(struct overview *overview);

#endif
