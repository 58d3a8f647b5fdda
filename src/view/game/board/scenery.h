/* All that stands still on a board, the player's or a rival's: terrain, route and buildings. */
#ifndef REDOUBT_VIEW_GAME_BOARD_SCENERY_H
#define REDOUBT_VIEW_GAME_BOARD_SCENERY_H

#include "view/game/board/viewport.h"

/* All that decides how a cell is drawn, besides its neighbours. Zeroed, it is water. */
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
    struct scenery_cell (*look_at)(const void *context, struct point at);
    const void *context;
};

void scenery_draw(const struct scenery *scenery, const struct viewport *viewport,
                  struct canvas *canvas);

/* The light of the towers and the base. Call it when all else is drawn. */
void scenery_light(const struct scenery *scenery, const struct viewport *viewport,
                   struct canvas *canvas);

/* One cell as it would look with nothing beside it, for a ghost. */
void scenery_draw_alone(const struct scenery_cell *look, const struct viewport *viewport,
                        struct canvas *canvas, struct point at);

#endif
