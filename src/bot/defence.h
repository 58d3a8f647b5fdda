/*
 * An estimate of how well a board is defended, and how much better a purchase would make it. It
 * uses only the numbers in the content, and simulates nothing.
 *
 * For each path and type of threat, the towers can deal some damage to a wave that has some health.
 * The risk is (health / damage) squared, summed by how likely each is. Squaring makes the worst gap
 * the one most worth filling. A purchase's gain is the risk that it removes.
 */
#ifndef REDOUBT_BOT_DEFENCE_H
#define REDOUBT_BOT_DEFENCE_H

#include "bot/coverage_cache.h"
#include "bot/weapon_rating.h"

/* One cell of a path. */
struct path_cell {
    int64_t worth; /* the gain from twice the fire here */
    int32_t support_pct[SUPPORT_COUNT];
    int32_t total_support_pct;
};

/* A standing tower's part in the defence. */
struct tower_rating {
    int64_t damage[MAX_PATHS][THREAT_TYPE_COUNT];
    int64_t worth;     /* the gain from twice its fire */
    int32_t cover;     /* its entry in the cache */
    int32_t boost_pct; /* the best that it has from a neighbour */
};

/* Zeroed, it is empty. */
struct defence {
    const struct bot_style *style;
    int32_t seat; /* whose purchases it rates; it counts everybody's towers */
    struct enemy_paths paths;
    struct threat threats[THREAT_TYPE_COUNT];
    int64_t needs[MAX_PATHS][THREAT_TYPE_COUNT];  /* the damage that would stop a wave */
    int64_t damage[MAX_PATHS][THREAT_TYPE_COUNT]; /* of all towers, and a little for free */
    int64_t risks[MAX_PATHS][THREAT_TYPE_COUNT];
    int64_t risk;

    struct tower_rating *towers; /* in the order of the board's towers */
    int32_t tower_capacity;
    struct path_cell *path_cells; /* in the order of the paths' cells */
    int32_t path_cell_capacity;
    struct coverage_cache covers;
    struct weapon_rating *weapons; /* by kind and tier: the latest rated against `threats` */
    int32_t weapon_capacity;
};

struct gain {
    int64_t total;
    int64_t support;       /* the part that comes through other towers */
    enum threat_type type; /* the one that it helps most against */
};

void defence_free(struct defence *defence);

/* The style is borrowed. */
void defence_estimate(struct defence *defence, const struct board *board, int32_t seat,
                      const struct maze_plan *plan, const struct bot_style *style);

/* Damage over health, as the risk averages it: 100 is just enough, by the estimate. */
int32_t defence_margin_pct(const struct defence *defence);

/* Of a tower of this kind and tier at `at`, replacing the one at `tower_index` unless NONE. */
struct gain defence_gain(struct defence *defence, const struct board *board, int32_t kind,
                         int32_t tier, struct point at, int32_t tower_index);

/* About how much more a tower does with this boost. */
int32_t defence_boost_pct(const struct boost *boost);

/* Of a boost given from `at` to the towers that stand. */
int64_t defence_boost_gain(const struct defence *defence, const struct board *board,
                           const struct boost *boost, struct point at);

#endif
