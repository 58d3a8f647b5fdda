/* A text cursor that writes lines of text, sprites and bars down a box, clipped to the box. */
#ifndef REDOUBT_VIEW_WIDGETS_SHEET_H
#define REDOUBT_VIEW_WIDGETS_SHEET_H

#include "core/purse.h"
#include "view/common/sprite.h"
#include "view/widgets/canvas.h"

/* Start one as `{.canvas = canvas, .box = box}`. With no height it only measures. */
struct sheet {
    struct canvas *canvas;
    struct box box;
    int32_t row; /* within the box; start below 0 to scroll */
    int32_t column;
};

#define PLAIN INK(COLOUR_DEFAULT)
#define FAINT INK(COLOUR_GREY)

/* Sets the canvas's cursor to where the next text will go, if that is in view. */
void sheet_set_cursor(const struct sheet *sheet);

/* These go on along the current line. */
PRINTF_LIKE(3, 4) void sheet_put(struct sheet *sheet, struct pen pen, const char *format, ...);
PRINTF_LIKE(3, 4) void sheet_flow(struct sheet *sheet, struct pen pen, const char *format, ...);
void sheet_character(struct sheet *sheet, struct pen pen, uint32_t character); /* one column */
void sheet_sprite(struct sheet *sheet, struct sprite sprite);
void sheet_bar(struct sheet *sheet, enum colour ink, int32_t width, int64_t part, int64_t whole);

/* What printf's "%-LEAST.MOSTs" would write, if that counted columns and not bytes. */
void sheet_field(struct sheet *sheet, struct pen pen, const char *text, int32_t least,
                 int32_t most);

/* For text with no spaces to wrap at. sheet_flow() does this to a word wider than the box. */
void sheet_wrap_anywhere(struct sheet *sheet, struct pen pen, const char *text);

/* Like sheet_flow(), but starts a new line if that keeps the words together. */
PRINTF_LIKE(3, 4) void sheet_phrase(struct sheet *sheet, struct pen pen, const char *format, ...);

/* "$45, 2 stone", wrapped, with what `purse` lacks in red. `purse` may be NULL. */
void sheet_price(struct sheet *sheet, const struct purse *price, const struct purse *purse);

/* "$45+", where the plus stands for materials. A price with no gold is written out. */
void sheet_short_price(struct sheet *sheet, const struct purse *price, const struct purse *purse);

/* These end the line. sheet_flow() and sheet_paragraph() wrap at spaces; the others cut. */
void sheet_end(struct sheet *sheet);
PRINTF_LIKE(3, 4) void sheet_line(struct sheet *sheet, struct pen pen, const char *format, ...);
void sheet_paragraph(struct sheet *sheet, struct pen pen, const char *text);
void sheet_heading(struct sheet *sheet, const char *text);

/* At the right edge, if it fits after what is there. */
PRINTF_LIKE(3, 4) void sheet_right(struct sheet *sheet, struct pen pen, const char *format, ...);

/* At the right edge, on the next line if need be. */
PRINTF_LIKE(3, 4)
void sheet_flow_right(struct sheet *sheet, struct pen pen, const char *format, ...);

/* The part of the sheet from that column on, at the same row: a hanging indent. */
struct sheet sheet_indented(const struct sheet *sheet, int32_t columns);

/* Goes on below all that was written on that part. */
void sheet_end_indented(struct sheet *sheet, const struct sheet *part);

/* An empty sheet of the same width and no height, on which to measure what would be written. */
static inline struct sheet sheet_trial(const struct sheet *sheet)
{
    return (struct sheet){.canvas = sheet->canvas, .box.width = sheet->box.width};
}

/* Whether the text fits on the rest of the current line. */
static inline bool sheet_fits(const struct sheet *sheet, const char *text)
{
    return sheet->column + canvas_measure(sheet->canvas, text) <= sheet->box.width;
}

static inline int32_t sheet_rows_left(const struct sheet *sheet)
{
    return sheet->box.height - sheet->row;
}

#endif
