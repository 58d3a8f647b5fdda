/* One pane of an exhibit, drawn at any scale. */
#ifndef REDOUBT_VIEW_LAB_PICTURE_H
#define REDOUBT_VIEW_LAB_PICTURE_H

#include "view/lab/overview.h"

struct pane_picture {
    const struct exhibit *exhibit;
    int32_t pane;
    const struct camera *camera; /* already aimed */
    const struct point *cursor;  /* NULL for none */
    bool has_focus;              /* the terminal's cursor is to rest on that cell */
    struct overview *overview;   /* the pane's own */
};

/* How the numbers in cells differ from the true ones, from the least to the most. */
enum number_loss {
    NUMBERS_EXACT,
    NUMBERS_TO_TENTHS,
    NUMBERS_TO_WHOLES,
    NUMBERS_CUT, /* to their last digits */
};

/* What a legend must explain. */
struct picture_summary {
    uint32_t roles; /* a bit for each */
    enum number_loss loss;
};

enum {
    PICTURE_RULER_COLUMNS = 3,
};

/* Fills the camera's box. */
struct picture_summary picture_draw(const struct pane_picture *picture, struct canvas *canvas);

/* Whether a character that shows two rows is a half block, and not a sign. */
bool picture_has_half_blocks(const struct canvas *canvas);

/* The columns in which every cell of a pane has room for its sign, its whole number and a gap. */
int32_t picture_cell_columns(const struct exhibit *exhibit, int32_t pane);

/* These number the columns on the row above the picture, and the rows in two columns from `x`. */
void picture_draw_column_numbers(const struct camera *camera, struct canvas *canvas);
void picture_draw_row_numbers(const struct camera *camera, struct canvas *canvas, int32_t x);

#endif
