/* Where the parts of the game screen go on a terminal of a given size. */
#ifndef REDOUBT_VIEW_GAME_SCREEN_LAYOUT_H
#define REDOUBT_VIEW_GAME_SCREEN_LAYOUT_H

#include "base/point.h"
#include "model/settings.h"
#include "view/widgets/canvas.h"

/* A part for which there is no room has no width. */
struct screen_layout {
    bool has_large_cells;
    struct box top_bar;
    struct box board;
    struct box panel;
    struct box wide_panel;
    struct box log;
    struct box window;     /* 80 x 20 at the least, for windows that cover the board */
    struct box bottom_bar; /* three rows: status, latest message, key hints */
};

struct screen_layout screen_layout_for(const struct canvas *canvas, struct point board_cells,
                                       enum zoom zoom);

/* The zoom that gives the other size of cell. */
enum zoom screen_layout_other_zoom(const struct screen_layout *layout);

/* Whether so many large cells fit beside the panel, with no scrolling. */
bool screen_layout_fits_large(const struct canvas *canvas, struct point board_cells);

#endif
