/* Turns a pen into the colour numbers and style that a terminal of some colour depth can show. */
#ifndef REDOUBT_VIEW_WIDGETS_SHADE_H
#define REDOUBT_VIEW_WIDGETS_SHADE_H

#include <stdbool.h>
#include <stdint.h>

#include "view/widgets/canvas.h"

enum {
    SHADE_TRUE_COLOURS = 1 << 24, /* the depth at which a colour is 0xRRGGBB, not an index */
    SHADE_NO_COLOUR = -1,
};

struct depth {
    int32_t colours; /* 0, 8, 16, 256 or SHADE_TRUE_COLOURS */
    bool colour_blind;
};

/*
 * In colour the paper is always set, because the inks would be lost on a terminal whose own
 * background is light, and reverse video has been carried out by swapping the two.
 */
struct shade {
    int32_t ink; /* SHADE_NO_COLOUR in monochrome, and for a blank, where any ink will do */
    int32_t paper;
    int32_t style; /* enum pen_style */
};

/* Two glyphs that look alike have equal shades. With 8 or 16 colours, ink never equals paper. */
struct shade shade_of(struct glyph glyph, struct depth depth);

static inline bool shade_equal(struct shade a, struct shade b)
{
    return a.ink == b.ink && a.paper == b.paper && a.style == b.style;
}

#endif
