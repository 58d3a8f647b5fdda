/*
 * Another seat's board. The host sends it only now and then, so its enemies are moved on along
 * their routes to the present tick (dead reckoning).
 */
#ifndef REDOUBT_VIEW_VERSUS_RIVAL_H
#define REDOUBT_VIEW_VERSUS_RIVAL_H

#include "view/game/board/viewport.h"
#include "view/game/screen_layout.h"
#include "view/versus/match_view.h"

struct rival_view {
    int32_t seat; /* NONE while the player looks at their own board */
    struct point focus;
    enum zoom zoom;

    /* As last drawn. */
    struct screen_layout layout;
    struct viewport viewport;
};

/* Draws the whole screen. */
void rival_draw(const struct match_view *view, struct rival_view *rival_view,
                struct canvas *canvas);

void rival_scroll(const struct match_view *view, struct rival_view *rival_view, int32_t direction);

/* Changes the size of the cells, and looks at the middle of the towers that were in view. */
void rival_zoom(const struct match_view *view, struct rival_view *rival_view);

/* The cells in view when it was last drawn. */
struct area rival_area(const struct rival_view *rival_view);

#endif
