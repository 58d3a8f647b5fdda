/* Content: what makes one run differ from another from its start. */
#ifndef REDOUBT_CORE_CONTENT_VARIANT_H
#define REDOUBT_CORE_CONTENT_VARIANT_H

#include "core/content/effect.h"

enum {
    MAX_COMMANDERS = 64,
    MAX_COMMANDER_TOWERS = 8,
    MAX_RANKS = 20,
    MAX_TWISTS = 64,
    MAX_TWIST_EXCLUSIONS = 8,
    MAX_ISLANDS = 64,
    MAX_ISLAND_PATCHES = 20,

    /* An island is sketched in cells that each become two by two of a standard map. */
    SKETCH_COLUMNS = 15,
    SKETCH_ROWS = 10,
};

/* Who the player is. The first of the section is the default. */
struct commander {
    struct label label;
    int32_t tower_count;
    int32_t towers[MAX_COMMANDER_TOWERS]; /* unlocked from the start */
    struct effect_list rule;
    struct effect_list weakness;
};

/* A game of rank N has the handicaps of the first N entries. */
struct rank {
    struct label label;
    int32_t score_pct; /* added to the score */
    struct effect_list effects;
};

/* A daily game has one twist of each. */
enum twist_side {
    TWIST_DEFENCE,
    TWIST_ENEMY,
    TWIST_SIDE_COUNT,
};

extern const char *const twist_side_names[TWIST_SIDE_COUNT];

/* A change of the rules for one game. All but its effects only says which days may have it. */
struct twist {
    struct label label;
    enum twist_side side;
    uint32_t modes; /* a bit for each of content_mode_names */
    int32_t not_for_count;
    int32_t not_for[MAX_TWIST_EXCLUSIONS]; /* commanders */
    int32_t not_with_count;
    int32_t not_with[MAX_TWIST_EXCLUSIONS]; /* twists */
    struct effect_list effects;
};

/* Besides these, a sketch has the map letters for ground, water, rock and the base. */
enum sketch_letter {
    SKETCH_MAYBE_WATER = '?',
    SKETCH_MAYBE_ROCK = '%',
    SKETCH_FIRST_SPAWN = '1', /* each digit marks the cells where one spawn may be */
    SKETCH_LAST_SPAWN = '4',
};

enum patch {
    PATCH_WATER,
    PATCH_TREES,
    PATCH_QUARRY,
    PATCH_CRYSTAL,
    PATCH_ROCK,
    PATCH_COUNT,
};

extern const char *const patch_names[PATCH_COUNT];

/* A family of islands, from which a seed makes one. */
struct island {
    struct label label;
    char rows[SKETCH_ROWS][SKETCH_COLUMNS + 1];
    int32_t patches[PATCH_COUNT]; /* 0..MAX_ISLAND_PATCHES of each */
    int32_t weight;               /* 0..1000 */
    struct effect_list effects;
};

#endif
