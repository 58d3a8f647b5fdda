/* All that a board starts from, besides the content. */
#ifndef REDOUBT_CORE_SETUP_H
#define REDOUBT_CORE_SETUP_H

#include <stdbool.h>
#include <stdint.h>

#include "core/content/content.h"
#include "core/map.h"
#include "core/revision.h"

enum {
    MAX_FIXED_OFFERS = 64,
};

enum world {
    WORLD_STANDARD,
    WORLD_WIDE,
    WORLD_COUNT,
};

extern const char *const world_names[WORLD_COUNT];

struct offer {
    enum section section; /* Blocks, tiles or relics */
    int32_t count;        /* 1..MAX_CHOICES */
    int32_t choices[MAX_CHOICES];
};

struct setup {
    int32_t revision; /* 1..RULES_REVISION */
    enum mode mode;
    enum difficulty difficulty;
    enum world world;
    uint64_t seed;
    bool endless;
    int32_t horde;      /* live enemies to keep, or 0 */
    int32_t seats;      /* 2..MAX_SEATS in a match; 0 alone */
    struct purse start; /* NONE for each amount that is left to the content */
    int32_t offer_count;
    struct offer offers[MAX_FIXED_OFFERS]; /* replace the first drafts */
    struct map map;                        /* owned; with no letters until given or generated */
};

/* Maze, normal, seed 0, no map. */
struct setup setup_default(void);

void setup_free(struct setup *setup);

/* A deep copy. */
struct setup setup_copy(const struct setup *setup);

/* The purposes that draw on the seed, each from a stream of its own. Stored games rely on them. */

enum stream {
    STREAM_MAP = 1,
    STREAM_DRAFTS = 2,
    STREAM_BEHAVIOUR = 3,
    STREAM_HORDE = 4,
    STREAM_WAVES = 1 << 16, /* plus the wave's number */
};

#endif
