/* Another seat's board, with its enemies walked on from the last view to the present tick. */
#ifndef REDOUBT_VIEW_VERSUS_RIVAL_H
#define REDOUBT_VIEW_VERSUS_RIVAL_H

#include "view/game/viewport.h"
#include "view/versus/match_view.h"

struct rival_view {
    int32_t seat; /* NONE while the player looks at their own board */
    struct point focus;
    struct viewport viewport;
};

/* All of the screen. */
void rival_draw(const struct match_view *match_view, struct rival_view *view,
                struct canvas *canvas);

void rival_scroll(const struct match_view *match_view, struct rival_view *view, int32_t direction);

/* The cells in view when it was last drawn. */
struct area rival_area(const struct rival_view *view);

#endif
