/*
 * Holding a wave with a purse: the least gold that buys a layout past which nothing leaks. Every
 * layout is judged by playing the game itself, through the commands that a player would give.
 *
 * Here is what the searches for it share: what can be bought and where, the playing of one layout,
 * and the cheapest that any of them has seen to hold.
 */
#ifndef REDOUBT_SOLVE_DEFENCE_SEARCH_H
#define REDOUBT_SOLVE_DEFENCE_SEARCH_H

#include "core/command.h"
#include "solve/effort.h"

enum {
    MAX_PURCHASES = 64,
};

/* A building at one tier, with all the steps that lead to it. */
struct site_option {
    int32_t kind;
    int32_t tier;
    int32_t first_tier; /* the first to be paid for: 0, unless it stands at the start */
    struct purse price;
};

/* A cell, and what can be had there. */
struct defence_site {
    struct point at;
    int32_t first_option;
    int32_t option_count; /* 1.. */
};

struct site_purchase {
    int32_t site;
    int32_t option;
};

/* A layout. Its order gives the towers their ids, and so settles which of them fires first. */
struct defence_layout {
    int32_t count;
    struct site_purchase purchases[MAX_PURCHASES]; /* no two at one site */
};

struct defence_search {
    const struct board *start; /* borrowed */
    struct board *board;       /* of the latest trial */
    struct defence_site *sites;
    int32_t site_count;
    struct site_option *options;
    int32_t option_count;

    struct defence_layout best;
    int32_t best_gold; /* or NONE */
};

struct defence_result {
    bool is_legal;
    bool holds;
    int64_t damage; /* dealt before the first leak */
};

/* `start` is at tick 0, and has one wave. */
void defence_search_init(struct defence_search *search, const struct board *start);
void defence_search_free(struct defence_search *search);

/* Plays it as far as the first leak, and keeps it if it is the cheapest so far to hold. */
struct defence_result defence_search_play(struct defence_search *search,
                                          const struct defence_layout *defence);

/* The commands that make one purchase, in order. Returns how many. */
int32_t defence_search_commands(const struct defence_search *search, struct site_purchase purchase,
                                struct command commands[MAX_LEVELS + 1]);

#endif
