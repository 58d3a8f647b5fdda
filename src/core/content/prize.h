/* Content: the prizes that drafts offer, which are Blocks, tiles and relics. */
#ifndef REDOUBT_CORE_CONTENT_PRIZE_H
#define REDOUBT_CORE_CONTENT_PRIZE_H

#include "base/point.h"
#include "core/content/combat.h"
#include "core/purse.h"

enum {
    MAX_PRIZES = 1024, /* of each sort */
    MAX_BLOCK_CELLS = 5,
    MAX_RELIC_EFFECTS = 6,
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
    int32_t tier;  /* 1..MAX_TILE_TIER; 0 for a starting island, which has the base and one exit */
    int32_t relic; /* gained on placing it, or NONE */
};

/* Beside each kind: what `amount` (-MAX_CONTENT_PCT..MAX_CONTENT_PCT) is. */
enum effect_kind {
    /* On towers: those of the kind `building`, or all if that is NONE, while `when` holds. */
    EFFECT_DAMAGE,  /* percent */
    EFFECT_RATE,    /* percent */
    EFFECT_RANGE,   /* tenths */
    EFFECT_SPLASH,  /* tenths, for bolts */
    EFFECT_CHAIN,   /* links, for bolts */
    EFFECT_PULL,    /* cells */
    EFFECT_RAMP,    /* percent */
    EFFECT_EXECUTE, /* percent */
    EFFECT_GIANT,   /* percent */
    EFFECT_PIERCE,  /* bolts become lines */
    EFFECT_AIR,     /* above 0 gives, and otherwise takes, the power to hit flyers */
    EFFECT_LOB,
    EFFECT_REVEAL,
    EFFECT_INFLICT, /* the power of a dose of `status` for `ticks` */

    /* On a `building` kind, or all if that is NONE. */
    EFFECT_COST,   /* percent of the gold for building and upgrading */
    EFFECT_UNLOCK, /* needs `building` */

    /* On a `status`, or all if that is NONE. */
    EFFECT_STATUS_TIME,  /* percent */
    EFFECT_STATUS_POWER, /* percent */
    EFFECT_CONTAGION,    /* tenths: the dead pass it on to all that near */

    /* On a `resource`. */
    EFFECT_GRANT,  /* at once; never the last life */
    EFFECT_INCOME, /* for each cleared wave; never the last life */

    /* On the whole board. */
    EFFECT_INTEREST,     /* percent of the gold held, for each cleared wave, up to the rules' cap */
    EFFECT_TOLL,         /* gold for each ten steps of the shortest route, for each cleared wave */
    EFFECT_FLAWLESS,     /* gold for each wave cleared with no leak */
    EFFECT_BOUNTY,       /* percent */
    EFFECT_REFUND,       /* percentage points of a sale, up to the whole price */
    EFFECT_EARLY_CALL,   /* percent */
    EFFECT_COUNTDOWN,    /* percent */
    EFFECT_QUOTA,        /* more from each node a wave */
    EFFECT_WORKER_SPEED, /* percent */
    EFFECT_CHOICES,      /* more or fewer in a draft */
    EFFECT_THORNS,       /* damage for stepping next to a wall */
    EFFECT_BURST,        /* percent of a dead enemy's full health, dealt to those beside it */
    EFFECT_ENEMY_HP,     /* percent */
    EFFECT_ENEMY_SPEED,  /* percent */
    EFFECT_ENEMY_SHIELD, /* percent of health */
    EFFECT_ENEMY_COUNT,  /* percent */
    EFFECT_LEAK,         /* more lives for each leak */

    EFFECT_KIND_COUNT,
};

/* "Beside" is any of the eight cells around. */
enum tower_condition {
    WHEN_ALWAYS,
    WHEN_ALONE,   /* no tower beside it */
    WHEN_PACKED,  /* two or more towers beside it */
    WHEN_SHORE,   /* water beside it */
    WHEN_BY_NODE, /* a node beside it */
    WHEN_BASIC,   /* at level 1 */
    WHEN_SPECIALISED,
    WHEN_UNIQUE,    /* the only one of its kind */
    WHEN_DESPERATE, /* five lives or fewer */
    WHEN_COUNT,
};

extern const char *const effect_kind_names[EFFECT_KIND_COUNT];
extern const char *const tower_condition_names[WHEN_COUNT];

struct relic_effect {
    enum effect_kind effect;
    int32_t amount;
    int32_t building;
    int32_t status;
    enum resource resource;
    int32_t ticks;
    enum tower_condition when;
};

struct relic {
    struct label label;
    int32_t weight;    /* 0..1000; 0 keeps it for tiles */
    int32_t from_wave; /* 0..MAX_WAVE */
    uint32_t modes;    /* a bit for each of `content_mode_names` that draws it */
    bool uninvited;    /* a bane that is never offered, but given at random */
    int32_t effect_count;
    struct relic_effect effects[MAX_RELIC_EFFECTS];
};

#endif
