/* Content: towers, walls, traps, camps and the other buildings. */
#ifndef REDOUBT_CORE_CONTENT_BUILDING_KIND_H
#define REDOUBT_CORE_CONTENT_BUILDING_KIND_H

#include "core/content/combat.h"
#include "core/purse.h"

enum {
    MAX_BUILDING_KINDS = 128,
    MAX_LEVELS = 3,
    MAX_SPECIALISATIONS = 2,
    MAX_INFLICTIONS = 4,
    MAX_CHAIN = 32,
    MAX_PULL_CELLS = 20,
    MAX_LOAD_UNITS = 100,
    MAX_WORKER_ROUTE_STEPS = 120,
};

enum role {
    ROLE_TOWER,
    ROLE_WALL,     /* a tower may replace it, and an enemy break it */
    ROLE_PLATFORM, /* a tower may stand on it, and takes its `boost` */
    ROLE_WORKS,    /* has only its `boost` and `income` */
    ROLE_TRAP,     /* walkable: its `damage` and `inflicts` hit whoever steps in */
    ROLE_CAMP,
    ROLE_COUNT,
};

/* Whom a shot hits when it lands. */
enum attack {
    ATTACK_NONE,
    ATTACK_BOLT,  /* the target, all within `splash_tenths`, and a chain of `chain` more */
    ATTACK_LINE,  /* all on the line through the target, out to the range or a rock */
    ATTACK_PULSE, /* all in range */
    ATTACK_COUNT,
};

extern const char *const role_names[ROLE_COUNT];
extern const char *const attack_names[ATTACK_COUNT];

struct weapon {
    enum attack attack;
    int32_t damage;
    int32_t damage_kind;    /* or NONE */
    int32_t cooldown_ticks; /* 1..; from one shot to the next */
    int32_t shot_speed;     /* hundredths of a cell a second; 0 lands on the next tick */
    int32_t range_tenths;
    int32_t min_range_tenths;
    int32_t splash_tenths;
    int32_t chain; /* 0..MAX_CHAIN */
    int32_t chain_tenths;
    int32_t chain_pct;   /* 0..100: the damage that each link keeps */
    int32_t pull_cells;  /* 0..MAX_PULL_CELLS */
    int32_t ramp_pct;    /* more damage for each shot in a row at one target, up to ten */
    int32_t execute_pct; /* 0..100: kills what it leaves under this much health, bosses apart */
    int32_t
        health_pct;    /* 0..100, of a trap: the share of health that it takes; a boss loses less */
    int32_t giant_pct; /* more damage to elites and bosses */
    int32_t bounty_gold; /* more gold for a kill */
    bool hits_ground;
    bool hits_air;
    bool lobs;    /* shoots over rock */
    bool reveals; /* sees cloaked enemies in all its range */
    int32_t inflict_count;
    struct infliction inflicts[MAX_INFLICTIONS];
};

/* What a building gives the towers within `radius_tenths`. Of each part the best one counts. */
struct boost {
    int32_t radius_tenths;
    int32_t damage_pct;
    int32_t rate_pct;
    int32_t range_tenths;
};

struct gathering {
    int32_t reach_steps;   /* 1..MAX_WORKER_ROUTE_STEPS: the longest walk to a node */
    int32_t worker_speed;  /* 1..2000 */
    int32_t load;          /* 1..MAX_LOAD_UNITS */
    int32_t harvest_ticks; /* 1.. */
    int32_t process_ticks; /* 1.. */
};

/* A level or a specialisation. In JSON it takes from the level before whatever it leaves out. */
struct tier {
    struct label label; /* of a specialisation alone; the id is unique in its building */
    struct purse cost;  /* never inherited */
    struct weapon weapon;
    struct boost boost;
    struct gathering gathering;
    struct purse income; /* for each cleared wave */
};

struct building_kind {
    struct label label;
    struct look look;
    enum role role;
    bool block_only; /* comes only in Blocks */
    bool locked;     /* until `unlock` is paid, or a commander, a draft or a relic brings it */
    struct purse unlock;
    int32_t draft_weight; /* 0..1000. Above 0 a locked tower is drafted, and cannot be paid for */
    char letter[2];       /* if it has one it is a square: a fixed part of a tile, by that letter */
    int32_t level_count;  /* 1..MAX_LEVELS */
    int32_t specialisation_count;                        /* 0..MAX_SPECIALISATIONS */
    struct tier tiers[MAX_LEVELS + MAX_SPECIALISATIONS]; /* the levels, and straight after them
                                                            the specialisations */
};

static inline bool building_is_square(const struct building_kind *kind)
{
    return kind->letter[0] != '\0';
}

/* Whether paying its `unlock` can unlock it. */
static inline bool building_is_for_sale(const struct building_kind *kind)
{
    return !kind->block_only && kind->draft_weight == 0;
}

#endif
