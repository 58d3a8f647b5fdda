/*
 * Content: effects, which are lasting changes to the rules of a board. Relics, their families,
 * commanders, ranks, islands, twists and the market's upgrades are all lists of these.
 */
#ifndef REDOUBT_CORE_CONTENT_EFFECT_H
#define REDOUBT_CORE_CONTENT_EFFECT_H

#include "core/content/combat.h"
#include "core/purse.h"

enum {
    MAX_EFFECTS = 6,

    /* How near a tower must be for each of the conditions that say "near". */
    NEAR_BASE_TENTHS = 60,
    NEAR_SPAWN_TENTHS = 60,
    NEAR_CAMP_TENTHS = 30,
};

/* Beside each kind: what `amount` (-MAX_CONTENT_PCT..MAX_CONTENT_PCT) is. */
enum effect_kind {
    /* On the towers that match `building`, `damage_kind`, `when` and `unless`. */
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
    EFFECT_COST,         /* percent of the gold for building and upgrading */
    EFFECT_UPGRADE_COST, /* percent of the gold for upgrading alone */
    EFFECT_REPEAT_COST,  /* percent of the gold for a new tower, for each of its kind that stands */
    EFFECT_UNLOCK,       /* needs `building` */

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
    EFFECT_MARKET_COST,  /* percent of the gold for a trade */
    EFFECT_WORKER_SPEED, /* percent */
    EFFECT_CHOICES,      /* more or fewer in a draft */
    EFFECT_THORNS,       /* damage for stepping next to a wall */
    EFFECT_BURST,        /* percent of a dead enemy's full health, dealt to those beside it */
    EFFECT_ENEMY_HP,     /* percent */
    EFFECT_ENEMY_SPEED,  /* percent */
    EFFECT_ENEMY_SHIELD, /* percent of health */
    EFFECT_ENEMY_COUNT,  /* percent */
    EFFECT_LEAK,         /* more lives for each leak */
    EFFECT_TOWER_LIMIT,  /* the most that may stand; of several limits the lowest holds */
    EFFECT_BUILD_TIME,   /* ticks before a tower that is built or upgraded among enemies fires */
    EFFECT_PREVIEW,      /* more or fewer waves shown ahead */
    EFFECT_SIGHT,        /* tenths at which any tower sees the cloaked */
    EFFECT_ELITES,       /* percentage points of a wave's budget */
    EFFECT_ESCORT,       /* percentage points of the budget in a boss's wave */

    /* In waves, enemies that have no trait get `trait`. Of several effects the first holds. */
    EFFECT_ENEMY_TRAIT, /* those of the kind `enemy` */
    EFFECT_BOSS_TRAIT,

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
    WHEN_MIXED,     /* a tower of another kind beside it */
    WHEN_PAIRED,    /* a tower of its own kind beside it */
    WHEN_WALLED,    /* two or more walls, platforms or rocks beside it */
    WHEN_RAISED,    /* on a platform */
    WHEN_NEAR_BASE,
    WHEN_NEAR_SPAWN,
    WHEN_NEAR_CAMP,
    WHEN_COUNT,
};

extern const char *const effect_kind_names[EFFECT_KIND_COUNT];
extern const char *const tower_condition_names[WHEN_COUNT];

/* A reference that is NONE means any. */
struct effect {
    enum effect_kind effect;
    int32_t amount;
    int32_t building;
    int32_t status;
    enum resource resource;
    int32_t ticks;
    enum tower_condition when;
    enum tower_condition unless; /* WHEN_ALWAYS stands for no exception */
    int32_t damage_kind;
    int32_t enemy;
    int32_t trait;
    uint32_t purses; /* in force in co-op: a bit for each player that it is for, or 0 for all */
};

struct effect_list {
    int32_t count;
    struct effect items[MAX_EFFECTS];
};

static inline bool effect_is_on_towers(enum effect_kind kind)
{
    return kind <= EFFECT_INFLICT;
}

/* Whether, in co-op, a commander's effect of this kind is for that commander's player alone. */
static inline bool effect_is_personal(enum effect_kind kind)
{
    return kind <= EFFECT_UNLOCK || kind == EFFECT_GRANT || kind == EFFECT_INCOME ||
           kind == EFFECT_REFUND || kind == EFFECT_TOWER_LIMIT;
}

#endif
