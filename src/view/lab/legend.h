/* The letters of a map as the lab names and draws them. Each is a brush too. */
#ifndef REDOUBT_VIEW_LAB_LEGEND_H
#define REDOUBT_VIEW_LAB_LEGEND_H

#include <stdint.h>

#include "view/lab/exhibit.h"
#include "view/widgets/canvas.h"

struct letter_look {
    const char *name;
    char letter;
    char pattern[3]; /* two columns; a wider cell repeats it if the letter is not walkable */
    struct pen pen;
};

enum {
    LETTER_LOOK_COUNT = 18,
};

extern const struct letter_look letter_looks[LETTER_LOOK_COUNT];

const struct letter_look *letter_look(char letter);

/* The sign and colours of each role that a cell can have. The signs alone tell them apart. */

struct role_look {
    const char *name;
    char sign;
    struct pen pen;
};

extern const struct role_look role_looks[CELL_COUNT];

#endif
