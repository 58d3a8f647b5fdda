/* All that a board starts from, besides the content. */
#ifndef REDOUBT_CORE_SETUP_H
#define REDOUBT_CORE_SETUP_H

#include <stdbool.h>
#include <stdint.h>

#include "core/content/content.h"
#include "core/level.h"
#include "core/map.h"
#include "core/revision.h"
#include "core/seats.h"

enum {
    MAX_FIXED_OFFERS = 64,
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
    struct level *level;                   /* owned, or NULL */
    struct map map;                        /* owned; with no letters until given or generated */
};

/* Maze, normal, seed 0, one seat, no map. */
struct setup setup_default(void);

/* The same in the sandbox, where anything can be built and spawned. */
struct setup setup_sandbox(void);

void setup_free(struct setup *setup);

/* It has a map and a level of its own. */
struct setup setup_copy(const struct setup *setup);

/* Whether it has a level, and with that level's own seed, difficulty, commander and rank. */
bool setup_has_level_as_written(const struct setup *setup);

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
