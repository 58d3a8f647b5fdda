/* The part of a board that is in view, where on the canvas it lies, and how large its cells are. */
#ifndef REDOUBT_VIEW_GAME_BOARD_VIEWPORT_H
#define REDOUBT_VIEW_GAME_BOARD_VIEWPORT_H

#include "view/common/large_sprite.h"

/* Zeroed, it shows nothing. A "place" is a column and a row of the canvas. */
struct viewport {
    struct box area;     /* of the canvas; nothing is drawn outside it */
    struct point origin; /* the place of the first cell in view */
    struct box cells;    /* in view */
    bool is_large;
    bool scrolls; /* the board is larger than the view */
};

/* In columns and rows. */
static inline struct point viewport_cell_size(bool is_large)
{
    return is_large ? (struct point){LARGE_COLUMNS, LARGE_ROWS} : (struct point){CELL_COLUMNS, 1};
}

/*
 * Centres a board of `size` cells in `area`. A board that is too large is scrolled when `focus`
 * comes near an edge.
 */
void viewport_fit(struct viewport *viewport, struct box area, bool is_large, struct point size,
                  struct point focus);

bool viewport_shows(const struct viewport *viewport, struct point cell);

/* The cell at a place. False if there is none. */
bool viewport_cell_at(const struct viewport *viewport, struct point place, struct point *cell);

/* The places of a cell, whether it is in view or not. */
struct box viewport_box(const struct viewport *viewport, struct point cell);

/* The place of a position that is given in units from the board's top left corner. */
struct point viewport_place(const struct viewport *viewport, struct point position_units);

/* The top left glyph of a cell, or NULL if it is out of view. */
struct glyph *viewport_glyphs(const struct viewport *viewport, const struct canvas *canvas,
                              struct point cell);

/* Draws a row of characters from a place on. A default paper keeps the paper that is there. */
void viewport_write(const struct viewport *viewport, struct canvas *canvas, struct point place,
                    const uint32_t characters[], int32_t count, struct pen pen);

/*
 * These do nothing for a cell out of view. In a large cell, a small sprite stands in the middle of
 * the upper row. A tint changes only the paper, and viewport_set_pen() leaves the characters.
 */
void viewport_draw(const struct viewport *viewport, struct canvas *canvas, struct point cell,
                   struct sprite sprite);
void viewport_tint(const struct viewport *viewport, struct canvas *canvas, struct point cell,
                   enum colour paper);
void viewport_set_pen(const struct viewport *viewport, struct canvas *canvas, struct point cell,
                      struct pen pen);
void viewport_set_cursor(const struct viewport *viewport, struct canvas *canvas, struct point cell);

/* At any cell that lies within the area. */
void viewport_draw_large(const struct viewport *viewport, struct canvas *canvas, struct point cell,
                         const struct large_sprite *sprite);

/*
 * In true colour, lights the ground, the route and the masonry round a cell, fading with distance.
 * The route and the masonry take half as much, so that they stay apart. Where lights meet, the
 * stronger shows. Whatever is drawn afterwards is unlit.
 */
void viewport_light(const struct viewport *viewport, struct canvas *canvas, struct point cell,
                    struct light light);

#endif
