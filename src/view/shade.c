#include "view/shade.h"

#include "view/colour.h"

enum {
    PANEL_RGB = 0x101114,
    PANEL_INDEX = 233,
};

static int32_t deep_colour(uint8_t colour, struct depth depth)
{
    struct colour_look look = colour_look(colour, depth.colour_blind);
    return depth.colours == SHADE_TRUE_COLOURS ? (int32_t)look.rgb : look.indexed;
}

static struct shade deep_shade(struct pen pen, struct depth depth)
{
    int32_t panel = depth.colours == SHADE_TRUE_COLOURS ? PANEL_RGB : PANEL_INDEX;
    int32_t ink = deep_colour(pen.ink, depth);
    int32_t paper = pen.paper == COLOUR_DEFAULT ? panel : deep_colour(pen.paper, depth);
    if ((pen.style & PEN_REVERSE) != 0) {
        return (struct shade){paper, ink, pen.style & ~PEN_REVERSE};
    }
    return (struct shade){ink, paper, pen.style};
}

static struct shade shallow_shade(struct pen pen, struct depth depth)
{
    /* By paper: what to write with when the ink that was asked for would vanish. */
    static const int32_t legible[ANSI_BRIGHT] = {
        [ANSI_BLACK] = ANSI_WHITE,  [ANSI_RED] = ANSI_WHITE,   [ANSI_GREEN] = ANSI_BLACK,
        [ANSI_YELLOW] = ANSI_BLACK, [ANSI_BLUE] = ANSI_CYAN,   [ANSI_MAGENTA] = ANSI_WHITE,
        [ANSI_CYAN] = ANSI_BLACK,   [ANSI_WHITE] = ANSI_BLACK,
    };
    struct colour_look ink = colour_look(pen.ink, depth.colour_blind);
    struct colour_look paper = colour_look(pen.paper, depth.colour_blind);
    struct shade shade = {ink.as_ink, paper.as_paper, pen.style & ~PEN_REVERSE};
    if ((pen.style & PEN_REVERSE) != 0) {
        shade.ink = paper.as_paper;
        shade.paper = ink.as_ink % ANSI_BRIGHT;
    }
    if (shade.ink % ANSI_BRIGHT == shade.paper) {
        shade.ink = legible[shade.paper];
    }
    if (depth.colours == ANSI_BRIGHT && shade.ink >= ANSI_BRIGHT) {
        shade.ink -= ANSI_BRIGHT;
        shade.style |= PEN_BOLD;
    }
    if (shade.ink == ANSI_BLACK) {
        shade.style &= ~PEN_BOLD; /* many terminals would make it grey */
    }
    return shade;
}

struct shade shade_of(struct glyph glyph, struct depth depth)
{
    struct shade shade = {SHADE_NO_COLOUR, SHADE_NO_COLOUR, glyph.pen.style};
    if (depth.colours > 2 * ANSI_BRIGHT) {
        shade = deep_shade(glyph.pen, depth);
    } else if (depth.colours > 0) {
        shade = shallow_shade(glyph.pen, depth);
    }
    if (glyph.character == ' ' && (shade.style & (PEN_UNDERLINE | PEN_REVERSE)) == 0) {
        shade.ink = SHADE_NO_COLOUR;
        shade.style = 0;
    }
    return shade;
}
