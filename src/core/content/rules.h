/* Content: the numbers of waves, modes, difficulties, the economy and PvP. */
#ifndef REDOUBT_CORE_CONTENT_RULES_H
#define REDOUBT_CORE_CONTENT_RULES_H

#include "core/content/effect.h"
#include "core/units.h"

enum {
    MAX_CURVE_WAVES = 100,
    MAX_HORDE_KINDS = 16,
    MAX_SENDS = 32,
    MAX_CHOICES = 5,
    MAX_TRADES = 32,
    MAX_TRADES_MADE = 1000,
    MAX_TOWER_DRAFTS = 16,
    MAX_PARTY_SIDE_PCT = 300,
    CONTENT_MODE_COUNT = 3, /* the sets of numbers that a mode can choose from */
};

enum difficulty {
    DIFFICULTY_EASY,
    DIFFICULTY_NORMAL,
    DIFFICULTY_HARD,
    DIFFICULTY_COUNT,
};

/* The places that camps gather from. */
enum deposit {
    DEPOSIT_TREES,
    DEPOSIT_QUARRY,
    DEPOSIT_CRYSTAL,
    DEPOSIT_COUNT,
};

extern const char *const content_mode_names[CONTENT_MODE_COUNT];
extern const char *const difficulty_names[DIFFICULTY_COUNT];
extern const char *const deposit_names[DEPOSIT_COUNT];

struct theme {
    struct label label;
    int32_t weight;    /* 0..1000 */
    int32_t from_wave; /* 1..MAX_WAVE */
    int32_t groups;    /* 1..4 kinds of enemy in a wave */
};

/* Enemies' health by wave, in percent (1..MAX_CONTENT_AMOUNT). In JSON, a list. */
struct curve {
    int32_t count; /* 1..MAX_CURVE_WAVES */
    int32_t pct[MAX_CURVE_WAVES];
};

struct wave_rules {
    int32_t count;           /* 1..MAX_WAVE: clearing them all wins */
    int32_t countdown_ticks; /* 1..: from one wave to the next */
    int32_t rest_ticks;      /* 1..: the most that is left of it once the board is clear */
    int32_t early_gold;      /* for each ten seconds of countdown given up */
    int32_t clear_gold;
    int32_t clear_points;
    int32_t budget;
    int32_t budget_per_wave;
    int32_t max_budget;
    int32_t spawn_ticks;     /* 1..: a larger wave comes closer together, to fit in this */
    int32_t growth_pct;      /* health added each wave past the end of a curve, compounding */
    int32_t elite_from_wave; /* 0 for never */
    int32_t elite_pct;       /* 0..100: the share of the budget that elites get */
    int32_t elite_cost_pct;  /* 1..: what one costs beside a plain enemy */
    int32_t boss_every;      /* 0 for never */
    int32_t escort_pct;      /* 0..100: the budget left in a boss's wave */
    bool last_boss_must_die; /* a boss of the last wave takes every life if it leaks */
};

struct combat_rules {
    int32_t max_enemies;  /* 1..MAX_LIVE_ENEMIES */
    int32_t fatigue_pct;  /* 10..100: what each stun or pull takes off later ones */
    int32_t sight_tenths; /* how near any tower sees a cloaked enemy */
    int32_t think_ticks;  /* 1..100: how often a tree with nothing to wait for is run */
};

struct deposit_rules {
    struct purse yield; /* for each unit gathered */
    int32_t quota;      /* 0..1000 units a wave */
};

struct economy_rules {
    int32_t refund_pct;  /* 0..100 */
    int32_t node_points; /* 1..: the price of the first node */
    int32_t max_interest_gold;
    int32_t skip_gold;  /* for declining a draft */
    int32_t choices;    /* 1..MAX_CHOICES */
    int32_t family_pct; /* 1..: scales a relic's weight once one of its family is held */
    struct deposit_rules deposits[DEPOSIT_COUNT];
};

/* An entry of the market. */
struct trade {
    struct label label;
    struct purse cost;
    struct purse gain;
    int32_t rise_pct;           /* of the cost, added for each time that it has been made */
    int32_t stock;              /* 1..MAX_TRADES_MADE: how many times it can be made */
    bool restocks;              /* the count of those times starts again with each wave */
    bool drafts_relic;          /* it opens a draft of relics */
    int32_t from_wave;          /* 0..MAX_WAVE */
    struct effect_list effects; /* once for each time; never with `restocks` */
};

/* "Every" counts waves; 0 is never. */
struct mode_rules {
    struct purse start;  /* at least one life */
    struct purse income; /* for each cleared wave */
    struct curve hp_curve;
    int32_t block_every;
    int32_t tile_every;
    int32_t relic_every;
    int32_t tower_wave_count;
    int32_t tower_waves[MAX_TOWER_DRAFTS]; /* clearing each of these opens a draft of towers */
};

struct difficulty_rules {
    int32_t hp_pct;    /* 1..: by the last wave; the first has a third of the change */
    int32_t start_pct; /* of the starting gold */
    int32_t score_pct;
    int32_t tile_tier;  /* 1..MAX_TILE_TIER: the highest that is offered */
    int32_t bane_every; /* waves between uninvited banes; 0 is never */
    bool sealing_loses;
};

/* A route gains `pct` percent for every `per_steps` (1..) steps, up to `max_pct`. */
struct route_bonus {
    int32_t pct;
    int32_t per_steps;
    int32_t max_pct;
};

struct road_rules {
    struct route_bonus speed;
    struct route_bonus hp;
    int32_t fork_gold; /* for each cleared wave and each rewarded spawn */
    bool fork_relic;   /* a tile that adds a rewarded spawn opens a draft of relics */
    int32_t max_forks; /* so many spawns beyond the first are rewarded */
};

struct horde_rules {
    int32_t hp_pct;      /* 1..MAX_CONTENT_AMOUNT */
    int32_t enemy_count; /* 1..MAX_HORDE_KINDS */
    int32_t enemies[MAX_HORDE_KINDS];
};

/* Enemies that a player buys for a rival. */
struct send {
    struct label label;
    int32_t enemy;
    int32_t trait; /* or NONE */
    int32_t count; /* 1..64 */
    int32_t cost_gold;
    int32_t income_gold;    /* -1000..1000: the change in the sender's income */
    int32_t stock;          /* 1..20 */
    int32_t restock_pulses; /* 1..100 for each one to come back */
    int32_t from_pulse;
};

struct versus_rules {
    int32_t pulse_ticks; /* 20.. */
    int32_t income_gold;
    int32_t leak_gold;      /* paid to the sender for each life that a leak took */
    int32_t shuffle_pulses; /* 1..: between new orders of the ring */
    int32_t draft_pulses;   /* 1..: before a draft lapses */
    int32_t budget_pct;     /* of a solo wave's */
    int32_t pressure_from_pulse;
    int32_t pressure_pct;     /* health added each pulse from then on, compounding */
    int32_t siege_from_pulse; /* from here `siege_lives` drain away in each */
    int32_t siege_lives;
    struct curve hp_curve;
};

/* Enemies' health beside a game alone, in percent (1..). It changes evenly from wave to wave. */
struct party_health {
    int32_t first_pct;
    int32_t last_pct;
};

/* How a game grows for one size of party. Each percentage (1..) is of a game alone. */
struct party_rules {
    int32_t side_pct;   /* 100..MAX_PARTY_SIDE_PCT: the map's width and height */
    int32_t budget_pct; /* of a wave. Bounties shrink as much, since every player is paid them */
    int32_t boss_pct;   /* a boss's health, besides `health` */
    int32_t lives_pct;
    int32_t pieces; /* 1..MAX_PARTY drafts of Blocks or tiles, for each one of a game alone */
    struct party_health health[CONTENT_MODE_COUNT];
};

struct captain_rules {
    int32_t speed;        /* 1..: hundredths of a cell a second */
    int32_t reach_tenths; /* of the towers that it strengthens and frees */
    int32_t damage_pct;   /* added to theirs */
    int32_t grace_ticks;  /* after it gets up, in which no touch counts */
};

struct coop_rules {
    int32_t party_count;                       /* 0 if the content has no co-op */
    struct party_rules parties[MAX_PARTY - 1]; /* for two players, three, and so on */
    int32_t enemies_each;                      /* 1..: the most at once, for each player */
    int32_t turn_ticks;                        /* 1..: before a draft passes to the next player */
    struct captain_rules captain;
    struct purse boss_chest;  /* for every player */
    struct purse elite_chest; /* the same, from the first elite of a wave to die */
    int32_t chest_ticks;      /* 1..: how long one lies there */
};

/* In JSON, `health`, `modes`, `difficulties` and `deposits` are objects keyed by name. */
struct rules {
    struct wave_rules waves;
    struct combat_rules combat;
    struct economy_rules economy;
    struct mode_rules modes[CONTENT_MODE_COUNT];
    struct difficulty_rules difficulties[DIFFICULTY_COUNT];
    struct road_rules roads;
    struct horde_rules horde;
    struct versus_rules versus;
    struct coop_rules coop;
};

#endif
