/*
 * The pictures that screens draw things with, found by the things' ids. They are no part of the
 * content: no recording holds them and no hash covers them, so an old replay gets today's.
 */
#ifndef REDOUBT_MODEL_ART_H
#define REDOUBT_MODEL_ART_H

#include <stdbool.h>
#include <stdint.h>

#include "base/point.h"
#include "core/content/label.h"

/* What a picture is of. All the pictures of a group have one size. */
enum art_group {
    ART_TERRAIN,  /* 4 x 2: a large cell of terrain */
    ART_BUILDING, /* 4 x 2: "arrow", and "arrow/2" or "arrow/ID" for a later tier */
    ART_ENEMY,    /* 4 x 1: the row above its health bar */
    ART_BOSS,     /* 8 x 3 */
    ART_SHOT,     /* 2 x 1: named after the tower */
    ART_PORTRAIT, /* 12 x 5: a tower, on a card or a page of the guide */
    ART_RELIC,    /* 12 x 5 */
    ART_GROUP_COUNT,
};

enum {
    PICTURE_MAX_COLUMNS = 12,
    PICTURE_MAX_ROWS = 5,
    PICTURE_NAME_BYTES = 2 * ID_BYTES,
};

struct picture {
    enum art_group group;
    char name[PICTURE_NAME_BYTES];
    bool utf8;   /* it has a character beyond ASCII */
    int32_t hue; /* enum hue, or NONE for the colour of the thing itself */
    uint32_t characters[PICTURE_MAX_ROWS][PICTURE_MAX_COLUMNS]; /* each one column wide */
    int32_t accents[PICTURE_MAX_ROWS][PICTURE_MAX_COLUMNS];     /* enum hue, or NONE for `hue` */
    int32_t line; /* where it starts in its file, for messages */
};

/* Zeroed, it is empty. */
struct art {
    struct picture *pictures; /* sorted by group, name and `utf8` */
    int32_t count;
    int32_t capacity;
};

/* In columns and rows. */
struct point art_size(enum art_group group);

/* Replaces any picture of the same group, name and character set. */
void art_add(struct art *art, const struct picture *picture);
void art_free(struct art *art);

/* Adds all of a layer. An ASCII picture of it also hides the UTF-8 picture that lay below. */
void art_lay(struct art *art, const struct art *layer);

/*
 * With `utf8`, the picture that goes beyond ASCII if there is one; else the ASCII one. NULL if
 * there is none, or `art` is NULL: the caller then draws something from the thing's glyph.
 */
const struct picture *art_find(const struct art *art, enum art_group group, const char *name,
                               bool utf8);

#endif
