/* All that a board starts from, besides the content. */
#ifndef REDOUBT_CORE_SETUP_H
#define REDOUBT_CORE_SETUP_H

#include <stdbool.h>
#include <stdint.h>

#include "core/content/content.h"
#include "core/map.h"
#include "core/revision.h"
#include "core/seats.h"

enum {
    MAX_FIXED_OFFERS = 64,
    MAX_WAVE_GROUPS = 6,
    MAX_GAME_TWISTS = 4,
};

/* What each means is in the table of core/ruleset.c. */
enum mode {
    MODE_MAZE,
    MODE_TILES,
    MODE_SANDBOX,
    MODE_COUNT,
};

enum world {
    WORLD_STANDARD,
    WORLD_WIDE,
    WORLD_COUNT,
};

extern const char *const world_names[WORLD_COUNT];

struct offer {
    enum section section; /* Blocks, tiles, relics or towers */
    int32_t count;        /* 1..MAX_CHOICES */
    int32_t choices[MAX_CHOICES];
};

/* Enemies of one kind in a wave, who set out one after another. */
struct wave_group {
    int32_t kind;
    int32_t trait; /* or NONE */
    int32_t count;
    int32_t hp; /* of each, before its route's bonus. In a list, 0 leaves it to the ruleset */
    int32_t delay_ticks;
    int32_t gap_ticks; /* 1.. */
};

struct wave_plan {
    int32_t theme; /* or NONE */
    int32_t boss;  /* the kind, which is also the last group; or NONE */
    int32_t group_count;
    struct wave_group groups[MAX_WAVE_GROUPS];
};

struct wave_list {
    const struct wave_plan *items;
    int32_t count; /* 0..MAX_WAVE */
};

struct setup {
    int32_t revision; /* 1..RULES_REVISION */
    enum mode mode;
    enum difficulty difficulty;
    enum world world;
    uint64_t seed;
    char commander[ID_BYTES]; /* an id; "none"; or empty for the mode's default */
    int32_t rank;
    char island[ID_BYTES]; /* the map's family. If it is empty and there is no map, one is drawn */
    int32_t twist_count;
    char twists[MAX_GAME_TWISTS][ID_BYTES];
    bool endless;
    int32_t horde; /* live enemies to keep, or 0 */
    struct seat_table seats;
    struct purse start; /* NONE for each amount that is left to the content */
    int32_t offer_count;
    struct offer offers[MAX_FIXED_OFFERS]; /* replace the first drafts */
    struct wave_list waves; /* borrowed; if there are any, they replace those of the seed */
    struct map map;         /* owned; with no letters until given or generated */
};

/* Maze, normal, seed 0, one seat, no map. */
struct setup setup_default(void);

/* The same in the sandbox, where anything can be built and spawned. */
struct setup setup_sandbox(void);

void setup_free(struct setup *setup);

/* It has a map of its own. */
struct setup setup_copy(const struct setup *setup);

/* The purposes that draw on the seed, each from a stream of its own. Stored games rely on them. */
enum stream {
    STREAM_MAP = 1,
    STREAM_DRAFTS = 2,
    STREAM_BEHAVIOUR = 3,
    STREAM_HORDE = 4,
    STREAM_ISLAND = 5,
    STREAM_WAVES = 1 << 16, /* plus the wave's number */
};

#endif
