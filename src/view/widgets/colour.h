/*
 * Every colour that a screen may use. Screens name these; colour_look() says how each appears on
 * a terminal of any depth, so no screen knows a colour number and none is ever redefined.
 */
#ifndef REDOUBT_VIEW_WIDGETS_COLOUR_H
#define REDOUBT_VIEW_WIDGETS_COLOUR_H

#include <stdbool.h>
#include <stdint.h>

enum colour {
    COLOUR_DEFAULT, /* as ink, ordinary text; as paper, the background of panels */

    /* Bright: inks on a dark paper, or papers under COLOUR_BLACK. */
    COLOUR_WHITE,
    COLOUR_SILVER,
    COLOUR_GREY,
    COLOUR_RED,
    COLOUR_CORAL,
    COLOUR_ORANGE,
    COLOUR_GOLD,
    COLOUR_YELLOW,
    COLOUR_KHAKI,
    COLOUR_TAN,
    COLOUR_BROWN,
    COLOUR_LIME,
    COLOUR_GREEN,
    COLOUR_MINT,
    COLOUR_FOREST,
    COLOUR_CYAN,
    COLOUR_SKY,
    COLOUR_BLUE,
    COLOUR_VIOLET,
    COLOUR_PINK,
    COLOUR_SCARLET, /* for enemies, and the banner of a leak */
    COLOUR_CREAM,   /* on them and on the route: one ink for both saves bytes at every step */

    /* Muted: inks for terrain, which must not draw the eye. */
    COLOUR_PINE,
    COLOUR_OCHRE,
    COLOUR_PLUM,
    COLOUR_SURF,

    /* Dark: papers under a bright ink. */
    COLOUR_BLACK,
    COLOUR_GROUND,
    COLOUR_GROUND_ALTERNATE,
    COLOUR_ROUTE,
    COLOUR_BAR,
    COLOUR_MASONRY,
    COLOUR_STONE,
    COLOUR_CURSOR,
    COLOUR_DARK_RED,
    COLOUR_DARK_BROWN,
    COLOUR_DARK_YELLOW,
    COLOUR_DARK_GREEN,
    COLOUR_DARK_CYAN,
    COLOUR_DARK_BLUE,
    COLOUR_DARK_VIOLET,

    COLOUR_COUNT,
};

/* The colours that every colour terminal numbers alike. */
enum {
    ANSI_BLACK,
    ANSI_RED,
    ANSI_GREEN,
    ANSI_YELLOW,
    ANSI_BLUE,
    ANSI_MAGENTA,
    ANSI_CYAN,
    ANSI_WHITE,
    ANSI_BRIGHT, /* added to one of the eight */
};

struct colour_look {
    uint32_t rgb;     /* 0xRRGGBB */
    uint8_t indexed;  /* of 256 */
    uint8_t as_ink;   /* of 16; with 8 colours, the upper half is the lower half in bold */
    uint8_t as_paper; /* of 8 */
};

struct colour_look colour_look(enum colour colour, bool colour_blind);

#endif
