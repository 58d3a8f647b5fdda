/* How the lab names and draws each letter of a map, and each role that a cell can have. */
#ifndef REDOUBT_VIEW_LAB_LEGEND_H
#define REDOUBT_VIEW_LAB_LEGEND_H

#include "view/lab/exhibit.h"

struct letter_look {
    const char *name;
    char letter;
    char pattern[3]; /* two columns; a wider cell repeats it if the letter is not walkable */
    struct pen pen;
};

enum {
    LETTER_LOOK_COUNT = 18,
};

/* Each is a brush too. */
extern const struct letter_look letter_looks[LETTER_LOOK_COUNT];

const struct letter_look *letter_look(char letter);

/* The signs alone tell the roles apart, for terminals without colour. */
struct role_look {
    const char *name;
    char sign;
    struct pen pen;
};

extern const struct role_look role_looks[CELL_COUNT];

/*
 * One of these pens as the canvas can show it. Only what moves or is the result has a bright paper,
 * which is reverse video in monochrome. Eight colours have no dark papers, so the ink stands in.
 */
struct pen legend_pen(const struct canvas *canvas, struct pen pen);

#endif
