#include "view/widgets/shade.h"

#include "view/widgets/colour.h"

enum {
    PANEL_RGB = 0x101114,
    PANEL_INDEX = 233,
    CHANNEL_BITS = 8,
    RGB_BITS = 3 * CHANNEL_BITS,
};

static int32_t colour_number(uint8_t colour, struct depth depth)
{
    struct colour_look look = colour_look(colour, depth.colour_blind);
    return depth.colours == SHADE_TRUE_COLOURS ? (int32_t)look.rgb : look.indexed;
}

/* Linear interpolation, channel by channel. */
static int32_t mix_rgb(int32_t from, int32_t to, int32_t to_pct)
{
    int32_t mixed = 0;
    for (int32_t shift = 0; shift < RGB_BITS; shift += CHANNEL_BITS) {
        int32_t low = from >> shift & UINT8_MAX;
        int32_t high = to >> shift & UINT8_MAX;
        mixed |= (low + (high - low) * to_pct / 100) << shift;
    }
    return mixed;
}

static struct shade shade_in_many_colours(struct pen pen, struct light light, struct depth depth)
{
    int32_t panel = depth.colours == SHADE_TRUE_COLOURS ? PANEL_RGB : PANEL_INDEX;
    int32_t ink = colour_number(pen.ink, depth);
    int32_t paper = pen.paper == COLOUR_DEFAULT ? panel : colour_number(pen.paper, depth);
    if (light.strength_pct > 0 && depth.colours == SHADE_TRUE_COLOURS) {
        paper = mix_rgb(paper, colour_number(light.colour, depth), light.strength_pct);
    }
    if ((pen.style & PEN_REVERSE) != 0) {
        return (struct shade){paper, ink, pen.style & ~PEN_REVERSE};
    }
    return (struct shade){ink, paper, pen.style};
}

/*
 * Replaces an ink that would be hard to read on an ANSI paper. Black paper takes any other ink;
 * red, blue and magenta take only light inks; the other four are so light that only black will do.
 */
static int32_t legible_ink(int32_t ink, int32_t paper)
{
    int32_t hue = ink % ANSI_BRIGHT;
    switch (paper) {
    case ANSI_BLACK:
        return hue == ANSI_BLACK ? ANSI_WHITE : ink;
    case ANSI_RED:
    case ANSI_BLUE:
    case ANSI_MAGENTA:
        if (hue == ANSI_BLUE) {
            return ANSI_CYAN;
        }
        return hue == ANSI_RED || hue == ANSI_MAGENTA ? ANSI_BRIGHT + ANSI_WHITE : ink;
    default:
        return ANSI_BLACK;
    }
}

static struct shade shade_in_ansi_colours(struct pen pen, struct depth depth)
{
    struct colour_look ink = colour_look(pen.ink, depth.colour_blind);
    struct colour_look paper = colour_look(pen.paper, depth.colour_blind);
    struct shade shade = {ink.as_ink, paper.as_paper, pen.style & ~PEN_REVERSE};
    if ((pen.style & PEN_REVERSE) != 0) {
        shade.ink = paper.as_paper;
        shade.paper = ink.as_ink % ANSI_BRIGHT;
    }
    shade.ink = legible_ink(shade.ink, shade.paper);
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
        shade = shade_in_many_colours(glyph.pen, glyph.light, depth);
    } else if (depth.colours > 0) {
        shade = shade_in_ansi_colours(glyph.pen, depth);
    }
    if (glyph.character == ' ' && (shade.style & (PEN_UNDERLINE | PEN_REVERSE)) == 0) {
        shade.ink = SHADE_NO_COLOUR;
        shade.style = 0;
    }
    return shade;
}
