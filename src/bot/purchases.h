/* The towers and upgrades that a bot might buy next, each with its gain and its price. */
#ifndef REDOUBT_BOT_PURCHASES_H
#define REDOUBT_BOT_PURCHASES_H

#include "bot/cell_scores.h"
#include "bot/defence.h"
#include "bot/move.h"

/* It may take several commands: an unlock before a build, or a level before the one wanted. */
struct purchase {
    int32_t kind;
    int32_t tier;      /* the one wanted */
    int32_t next_tier; /* 0 for a new tower */
    struct point at;
    struct gain gain;
    struct purse price;  /* of all its builds and upgrades */
    struct purse unlock; /* what must be paid first */
    bool is_wall;        /* it stands where a wall is planned */
};

/* Zeroed, it is empty. */
struct purchases {
    struct purchase *items;
    int32_t count;
    int32_t capacity;

    struct cell_scores scores[LAYER_COUNT + 2]; /* index: a bit for each layer hit */
    struct point *places;
    int32_t place_count;
    int32_t place_capacity;
};

void purchases_free(struct purchases *purchases);

/* The defence and the plan must be up to date with the board. */
void purchases_list(struct purchases *purchases, const struct board *board, struct defence *defence,
                    const struct maze_plan *plan);

/* The gain for each gold of a kind of tower, locked or not. Call it after purchases_list(). */
int64_t purchases_rate_kind(const struct purchases *purchases, const struct board *board,
                            struct defence *defence, int32_t kind);

/* The strength of a tower that fires at a site, against that of one with no boost or effect. */
int32_t purchases_site_pct(const struct board *board, int32_t seat, int32_t kind, struct point at);

/* The first trade that now sells the resource for gold alone, or NONE. */
int32_t purchases_supplier(const struct board *board, enum resource resource);

/* The first command towards it, which may be a trade for a material. */
struct move purchase_move(const struct purchase *purchase, const struct board *board, int32_t seat);

#endif
