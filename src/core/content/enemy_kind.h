/* Content: enemies, the traits of elites, and the abilities that their trees call on. */
#ifndef REDOUBT_CORE_CONTENT_ENEMY_KIND_H
#define REDOUBT_CORE_CONTENT_ENEMY_KIND_H

#include "core/content/combat.h"

enum {
    MAX_ENEMY_KINDS = 250,
    MAX_TRAITS = 100,
    MAX_THEMES = 32,
    MAX_ENEMY_SPEED = 1500,
    MAX_ABILITY_COUNT = 64,
};

/* Bosses are enemies too, from a section of their own. */
struct enemy_kind {
    struct label label;
    struct look look;
    int32_t hp;         /* 1.. */
    int32_t speed;      /* 1..MAX_ENEMY_SPEED hundredths of a cell a second */
    int32_t shield_pct; /* of its health, on top of it */
    int32_t bounty_gold;
    int32_t lives; /* 0..1000: what a leak costs */
    bool armoured;
    bool flying;
    bool cloaked;
    bool heavy; /* cannot be pulled */
    bool boss;
    uint32_t immune; /* statuses */
    int32_t tree;    /* or NONE */
    int32_t relic; /* or NONE. Killing a boss that has one opens a draft of it and of rare relics */

    /* How waves draw it. */
    uint32_t themes;   /* a bit for each theme */
    int32_t weight;    /* 0..1000; 0 keeps it out of waves */
    int32_t cost;      /* 1..: of a wave's budget */
    int32_t from_wave; /* 1..MAX_WAVE */
    int32_t gap_ticks; /* 1..200 between two of a group */
};

/* What makes any enemy an elite. */
struct trait {
    struct label label;
    int32_t hp_pct;    /* 1.. */
    int32_t speed_pct; /* 1.. */
    int32_t shield_pct;
    int32_t bounty_pct;
    bool armoured;
    bool cloaked;
    bool heavy;
    uint32_t immune;
    int32_t tree;   /* runs beside the enemy's own; or NONE */
    int32_t weight; /* 0..1000 */
};

/* Unless it says otherwise, an effect is on all allies within the radius, the user included. */
enum ability_effect {
    ABILITY_HEAL,    /* `amount` percent of full health, to no other boss */
    ABILITY_SHIELD,  /* raises shields to `amount` percent of full health, of no other boss */
    ABILITY_HASTE,   /* `amount` percent faster (at most 250) for the duration */
    ABILITY_SUMMON,  /* `count` of `enemy` appear beside the user */
    ABILITY_SPLIT,   /* the same, and the user is gone; the one ability open to the dying */
    ABILITY_JUMP,    /* over up to `count` cells of buildings, if that saves `amount` steps */
    ABILITY_BURROW,  /* the user is out of all reach for the duration */
    ABILITY_CLOAK,   /* cloaked for the duration */
    ABILITY_JAM,     /* the nearest `count` towers in the radius stop for the duration */
    ABILITY_BREAK,   /* the wall in the radius whose loss shortens the route most is destroyed */
    ABILITY_CLEANSE, /* ends all statuses */
    ABILITY_STEAL,   /* takes `amount` gold, which comes back if the user is killed */
    ABILITY_EFFECT_COUNT,
};

extern const char *const ability_effect_names[ABILITY_EFFECT_COUNT];

/*
 * An ability is chosen only if it would do something. It is then announced for `windup_ticks`,
 * and takes effect as soon after as it can; `timeout_ticks` after it was chosen, it fails.
 */
struct ability {
    struct label label;
    enum ability_effect effect;
    int32_t windup_ticks;
    int32_t timeout_ticks; /* more than the wind-up */
    int32_t duration_ticks;
    int32_t radius_tenths; /* 0 is the user alone */
    int32_t amount;
    int32_t count; /* 0..MAX_ABILITY_COUNT */
    int32_t enemy; /* needed by summon and split, else NONE */
    bool stands;   /* the user stops walking while it winds up */
};

#endif
