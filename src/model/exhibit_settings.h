/* What the lab shows on a map, and how. */
#ifndef REDOUBT_MODEL_EXHIBIT_SETTINGS_H
#define REDOUBT_MODEL_EXHIBIT_SETTINGS_H

#include <stdbool.h>
#include <stdint.h>

#include "path/search_method.h"

enum exhibit_kind {
    EXHIBIT_SEARCH, /* one search, or two side by side */
    EXHIBIT_FIELD,  /* the distance field fills, and then a crowd walks down it */
    EXHIBIT_RACE,   /* the walk alone, with distance by route beside straight distance */
    EXHIBIT_ROUTES, /* a crowd's routes in few traces */
    EXHIBIT_CUTS,   /* where a wall would be refused */
    EXHIBIT_TREE,   /* a boss and its behaviour tree, in a real game */
};

/* What is written in each cell. */
enum caption {
    CAPTION_G,
    CAPTION_ARROWS,
    CAPTION_H,
    CAPTION_F,
    CAPTION_QUEUE,
    CAPTION_COSTS,
};

enum {
    EXHIBIT_KIND_COUNT = EXHIBIT_TREE + 1,
    CAPTION_COUNT = CAPTION_COSTS + 1,
    EXHIBIT_MAX_PANES = 2,
    EXHIBIT_MAX_CROWD = 5000,
    EXHIBIT_ID_BYTES = 32,
};

extern const char *const exhibit_kind_names[EXHIBIT_KIND_COUNT];
extern const char *const caption_names[CAPTION_COUNT];

struct exhibit_settings {
    enum exhibit_kind kind;
    enum caption caption;
    struct search_method methods[EXHIBIT_MAX_PANES];
    bool compares; /* whether the second method is shown too */
    int32_t crowd; /* enemies scattered at random, besides those on marks */
    bool nearest_first;
    char boss[EXHIBIT_ID_BYTES];
    char tower[EXHIBIT_ID_BYTES]; /* what stands on each mark, against the boss */
};

/* BFS with four moves, and A* ready to be its rival. */
struct exhibit_settings exhibit_settings_default(void);

#endif
