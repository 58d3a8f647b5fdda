/* What every entry of the content is called and how it looks. No rule reads a look. */
#ifndef REDOUBT_CORE_CONTENT_LABEL_H
#define REDOUBT_CORE_CONTENT_LABEL_H

#include <stdint.h>

enum {
    ID_BYTES = 32,
    NAME_BYTES = 32,
    ABOUT_BYTES = 200,
};

/* The first member of every entry. */
struct label {
    char id[ID_BYTES]; /* lower case; what files and commands call it */
    char name[NAME_BYTES];
    char about[ABOUT_BYTES];
    uint64_t id_hash; /* hash_bytes() of the id */
};

enum hue {
    HUE_WHITE,
    HUE_SILVER,
    HUE_GREY,
    HUE_RED,
    HUE_CORAL,
    HUE_ORANGE,
    HUE_GOLD,
    HUE_YELLOW,
    HUE_KHAKI,
    HUE_TAN,
    HUE_BROWN,
    HUE_LIME,
    HUE_GREEN,
    HUE_MINT,
    HUE_FOREST,
    HUE_CYAN,
    HUE_SKY,
    HUE_BLUE,
    HUE_VIOLET,
    HUE_PINK,
    HUE_COUNT,
};

extern const char *const hue_names[HUE_COUNT];

struct look {
    char glyph[3]; /* one or two printable ASCII characters */
    enum hue colour;
};

#endif
