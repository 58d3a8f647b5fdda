/* Content: the prizes that drafts offer, which are Blocks, tiles and relics. */
#ifndef REDOUBT_CORE_CONTENT_PRIZE_H
#define REDOUBT_CORE_CONTENT_PRIZE_H

#include "base/point.h"
#include "core/content/effect.h"

enum {
    MAX_PRIZES = 1024, /* of each sort */
    MAX_BLOCK_CELLS = 9,
    MAX_BLOCK_SIDE = 5,
    MAX_FAMILIES = 64,
    MAX_NEEDED_TOWERS = 8,
    MAX_TILE_TIER = 3,
    TILE_SIDE = 5,
};

struct block {
    struct label label;
    int32_t building; /* what each cell becomes; NONE turns water into ground */
    int32_t cell_count;
    struct point cells[MAX_BLOCK_CELLS]; /* each coordinate 0..4; "rows" in JSON */
    int32_t weight;                      /* 0..1000 */
};

struct tile {
    struct label label;
    char rows[TILE_SIDE][TILE_SIDE + 1]; /* map letters */
    int16_t squares[TILE_SIDE]
                   [TILE_SIDE]; /* the kind of building that comes with a cell, or NONE */
    uint32_t shape;             /* equal for tiles whose roads are the same but for a turn */
    int32_t tier;  /* 1..MAX_TILE_TIER; 0 for a starting island, which has the base and one exit */
    int32_t relic; /* gained on placing it, or NONE */
};

/* Relics that belong together. Each one held beyond the first brings the `bonus` once more. */
struct family {
    struct label label;
    struct effect_list bonus;
};

struct relic {
    struct label label;
    int32_t weight;    /* 0..1000; 0 keeps it for tiles */
    int32_t from_wave; /* 0..MAX_WAVE */
    uint32_t modes;    /* a bit for each of `content_mode_names` that draws it */
    bool uninvited;    /* a bane that is never offered, but given at random */
    bool rare;         /* offered only for killing a boss */
    int32_t family;    /* or NONE */
    int32_t need_count;
    int32_t
        needs[MAX_NEEDED_TOWERS]; /* if there are any, one must be unlocked for it to be drawn */
    struct effect_list effects;
};

#endif
