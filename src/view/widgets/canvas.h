/* The grid of characters that screens draw on and painters show. All drawing is clipped. */
#ifndef REDOUBT_VIEW_WIDGETS_CANVAS_H
#define REDOUBT_VIEW_WIDGETS_CANVAS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/macros.h"
#include "base/point.h"
#include "base/utf8.h"
#include "view/widgets/colour.h"

enum {
    CANVAS_MIN_COLUMNS = 80,
    CANVAS_MIN_ROWS = 24,
    GLYPH_MAX_MARKS = 4, /* as many as ncurses keeps; any more are left out */
    GLYPH_MAX_BYTES = (1 + GLYPH_MAX_MARKS) * UTF8_MAX_BYTES,
};

enum pen_style {
    PEN_BOLD = 1 << 0,
    PEN_UNDERLINE = 1 << 1,
    PEN_REVERSE = 1 << 2,
};

/* Ink is the foreground and paper the background. Zeroed, a pen writes ordinary text. */
struct pen {
    uint8_t ink;   /* enum colour */
    uint8_t paper; /* enum colour */
    uint8_t style; /* enum pen_style; all that shows in monochrome */
};

#define PEN(ink, paper, style) ((struct pen){(uint8_t)(ink), (uint8_t)(paper), (uint8_t)(style)})
#define INK(ink) PEN((ink), COLOUR_DEFAULT, 0)
#define BOLD(ink) PEN((ink), COLOUR_DEFAULT, PEN_BOLD)

/* A colour that is mixed into the paper. It shows only in true colour. */
struct light {
    uint8_t colour; /* enum colour */
    uint8_t strength_pct;
};

struct glyph {
    uint32_t character; /* 0 in the second column of a wide character */
    struct pen pen;
    struct light light;
    uint8_t mark_count; /* the marks themselves are in the canvas, which keeps a glyph small */
};

/* Combining marks, such as accents, which are drawn in the columns of the character before. */
struct combining_marks {
    uint32_t characters[GLYPH_MAX_MARKS];
};

static inline bool pen_equal(struct pen a, struct pen b)
{
    return a.ink == b.ink && a.paper == b.paper && a.style == b.style;
}

/* Marks are only counted; canvas_copy_glyph() compares them. */
static inline bool glyph_equal(struct glyph a, struct glyph b)
{
    return a.character == b.character && pen_equal(a.pen, b.pen) && a.mark_count == b.mark_count &&
           a.light.colour == b.light.colour && a.light.strength_pct == b.light.strength_pct;
}

struct box {
    int32_t x;
    int32_t y;
    int32_t width;
    int32_t height;
};

bool box_contains(struct box box, struct point place);
bool box_equal(struct box a, struct box b);

/* A box of at most that size in the middle of another. */
struct box box_centred(struct box outer, int32_t width, int32_t height);

/* The inside of a window, with a column of margin on either side. */
struct box box_inside(struct box window);

struct art;

/* Zeroed, a canvas is empty, monochrome and ASCII. */
struct canvas {
    int32_t columns;
    int32_t rows;
    struct glyph *glyphs;          /* row by row */
    struct combining_marks *marks; /* for each glyph; NULL until one has any */
    struct point cursor;           /* see canvas_set_cursor() */
    int32_t colours;       /* 0 (a screen must then tell states apart by shape), 8, 16, 256, more */
    bool utf8;             /* screens may draw bars and lines beyond ASCII */
    bool utf8_text;        /* if neither, any other character than ASCII is drawn as '?' */
    bool bell;             /* set to ring it once, when this frame is shown */
    const struct art *art; /* borrowed: the pictures to draw with, or NULL */
};

void canvas_free(struct canvas *canvas);

/* Both leave the canvas blank, with the cursor at the top left. */
void canvas_resize(struct canvas *canvas, int32_t columns, int32_t rows);
void canvas_clear(struct canvas *canvas);

/* NULL outside the canvas. */
struct glyph *canvas_at(const struct canvas *canvas, int32_t x, int32_t y);

/*
 * These take an index into `glyphs`. The first writes a character and its marks as UTF-8, with no
 * NUL, and returns the bytes. The second is for canvases of one size, and says if `to` changed.
 */
size_t canvas_encode_glyph(const struct canvas *canvas, int32_t index, char bytes[GLYPH_MAX_BYTES]);
bool canvas_copy_glyph(struct canvas *to, const struct canvas *from, int32_t index);

/*
 * Says where the selection is. The terminal's cursor stays hidden, but rests there for screen
 * readers and braille displays to follow. The last call counts, and none for a place outside.
 */
void canvas_set_cursor(struct canvas *canvas, int32_t x, int32_t y);

/* Draws one character, or '?' for an unprintable one, and returns the columns that it took. */
int32_t canvas_put(struct canvas *canvas, int32_t x, int32_t y, uint32_t character, struct pen pen);

void canvas_fill(struct canvas *canvas, struct box box, uint32_t character, struct pen pen);

/* These draw one line of UTF-8, with its combining marks, and return the column after it. */
int32_t canvas_text(struct canvas *canvas, int32_t x, int32_t y, struct pen pen, const char *text);
int32_t canvas_text_cut(struct canvas *canvas, int32_t x, int32_t y, int32_t width, struct pen pen,
                        const char *text);
PRINTF_LIKE(5, 6)
int32_t canvas_printf(struct canvas *canvas, int32_t x, int32_t y, struct pen pen,
                      const char *format, ...);

/* Draws a line that ends just before column `right`. */
void canvas_text_right(struct canvas *canvas, int32_t right, int32_t y, struct pen pen,
                       const char *text);

/* Draws a line in the middle of a row of the box, and returns its first column. */
int32_t canvas_text_centred(struct canvas *canvas, struct box box, int32_t row, struct pen pen,
                            const char *text);

/* The columns that canvas_text() would take. */
int32_t canvas_measure(const struct canvas *canvas, const char *text);

/* Where the longest start of a text that fits ends, and where the longest such end starts. */
const char *canvas_after_head(const struct canvas *canvas, const char *text, int32_t width);
const char *canvas_tail(const struct canvas *canvas, const char *text, int32_t width);

/*
 * Draws text wrapped at spaces and newlines, as far as the box goes. Returns the rows that all of
 * it needs, so a box with no height measures.
 */
int32_t canvas_paragraph(struct canvas *canvas, struct box box, struct pen pen, const char *text);

/* Blanks a box and draws a border round its edge, with a title unless that is NULL. */
void canvas_window(struct canvas *canvas, struct box box, struct pen pen, const char *title);

/* The same for a window that takes the keys: the cursor moves to its title. */
void canvas_modal_window(struct canvas *canvas, struct box box, struct pen pen, const char *title);

/* Appends the characters alone: a line a row, with no trailing spaces. */
void canvas_to_text(const struct canvas *canvas, struct buffer *out);

#endif
