/* All that stands still on a board, the player's or a rival's: terrain, route and buildings. */
#ifndef REDOUBT_VIEW_GAME_BOARD_SCENERY_H
#define REDOUBT_VIEW_GAME_BOARD_SCENERY_H

#include "view/game/board/viewport.h"

/*
 * All that decides how a cell is drawn, besides its neighbours. Zeroed, it is water. A new field
 * must be compared in look_equal().
 */
struct scenery_cell {
    enum terrain terrain;
    bool is_on_route;
    bool is_new_route; /* only if the ghost is placed */
    int32_t direction; /* in which walkers leave a cell of the route, or a spawn */
    bool has_rubble;
    bool is_raised_rock; /* an author's rock is part of the problem, so it has a paper of its own */

    const struct building_kind *building; /* or NULL */
    int32_t level;
    int32_t tier;   /* or NONE if it is not known */
    bool is_raised; /* on a platform */
    bool is_stuck;  /* a jammed tower, or a camp whose worker is cut off */

    /* Of a tower or a camp in co-op. */
    enum colour owner_ink; /* COLOUR_DEFAULT in any other game */
    bool is_own;           /* the seat's that is shown */
    bool is_strengthened;  /* by a captain */
};

struct scenery {
    struct point size; /* of the board, in cells; beyond it is water */
    bool has_plots;    /* tiles are laid on its water */

    /* Fills in a look, which comes zeroed. */
    void (*look_at)(const void *context, struct point at, struct scenery_cell *look);
    const void *context;
};

/* The looks of the cells in view, and of one more all round. */
struct scenery_looks {
    struct box cells;
    struct scenery_cell *items;
};

/*
 * The scenery as last drawn, with all that the picture was made from. Scenery seldom changes, so
 * most frames find the same looks and only copy the picture. Zeroed, it is empty.
 */
struct scenery_layer {
    struct viewport viewport;
    bool has_plots;
    struct scenery_looks looks;
    struct canvas picture; /* of the screen's size, style and art; only the view's area is used */
};

void scenery_layer_free(struct scenery_layer *layer);

/* Brings the layer up to date, and covers the viewport's area with it. */
void scenery_draw(struct scenery_layer *layer, const struct scenery *scenery,
                  const struct viewport *viewport, struct canvas *canvas);

/* The light of that layer's towers and base. Call it when all else is drawn. */
void scenery_light(const struct scenery_layer *layer, struct canvas *canvas);

/* One cell as it would look with nothing beside it, for a ghost. */
void scenery_draw_alone(const struct scenery_cell *look, const struct viewport *viewport,
                        struct canvas *canvas, struct point at);

#endif
