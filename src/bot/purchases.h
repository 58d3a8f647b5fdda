/*
 * The towers and upgrades that a bot might buy next, each with its gain and its price.
 *
 * A gain costs far more to find than a price, and a bot lacks the materials for many purchases. So
 * they are listed with their prices alone, and rated lazily, when purchases_gain() first asks.
 */
#ifndef REDOUBT_BOT_PURCHASES_H
#define REDOUBT_BOT_PURCHASES_H

#include "bot/cell_scores.h"
#include "bot/defence.h"
#include "bot/move.h"

enum {
    /* For each kind of tower, only so many of the best-scoring sites get a full estimate. */
    SHORTLIST = 4,
};

/* It may take several commands: an unlock before a build, or a level before the one wanted. */
struct purchase {
    int32_t kind;
    int32_t tier;        /* the one wanted */
    int32_t next_tier;   /* 0 for a new tower */
    struct purse price;  /* of all its builds and upgrades */
    struct purse unlock; /* what must be paid first */
    int32_t site_rank;   /* of a new tower: its place on the kind's shortlist, or else NONE */
    int32_t tower_index; /* of an upgrade, or else NONE */

    bool is_rated; /* and so the rest is known */
    bool is_wall;  /* it stands where a wall is planned */
    struct point at;
    struct gain gain;
};

struct shortlist {
    struct point sites[SHORTLIST];
    int32_t count; /* or NONE, until it is needed */
};

/* Zeroed, it is empty. */
struct purchases {
    struct purchase *items;
    int32_t count;
    int32_t capacity;

    /* What rating needs. The first two are borrowed. */
    struct defence *defence;
    const struct maze_plan *plan;
    struct cell_scores scores[LAYER_COUNT + 2]; /* index: a bit for each layer hit */
    uint32_t valid_scores;                      /* a bit for each of those */
    struct shortlist *shortlists;               /* by kind */
    int32_t shortlist_capacity;
    struct point *places;
    int32_t place_count;
    int32_t place_capacity;
    struct point *platforms;
    int32_t platform_count;
    int32_t platform_capacity;
};

void purchases_free(struct purchases *purchases);

/* The defence and the plan must be up to date with the board, and stay so while it is in use. */
void purchases_list(struct purchases *purchases, const struct board *board, struct defence *defence,
                    const struct maze_plan *plan);

/* Fills in the site and the gain of one of the list's `items`. */
void purchases_rate(struct purchases *purchases, const struct board *board,
                    struct purchase *purchase);

/* The total gain of one of them, which is rated if need be. Only above 0 is it worth a look. */
static inline int64_t purchases_gain(struct purchases *purchases, const struct board *board,
                                     struct purchase *purchase)
{
    if (!purchase->is_rated) {
        purchases_rate(purchases, board, purchase);
    }
    return purchase->gain.total;
}

/* Leaves it with no gain until the next list. */
static inline void purchase_drop(struct purchase *purchase)
{
    purchase->is_rated = true;
    purchase->gain.total = 0;
}

/* The gain for each gold of a kind of tower, locked or not. Call it after purchases_list(). */
int64_t purchases_rate_kind(struct purchases *purchases, const struct board *board, int32_t kind);

/* The strength of a tower that fires at a site, against that of one with no boost or effect. */
int32_t purchases_site_pct(const struct board *board, int32_t seat, int32_t kind, struct point at);

/* The first trade that now sells the resource for gold alone, or NONE. */
int32_t purchases_supplier(const struct board *board, enum resource resource);

/* The first command towards it, which may be a trade for a material. */
struct move purchase_move(const struct purchase *purchase, const struct board *board, int32_t seat);

#endif
