/* The bots by name. All but idle and random are one strategist with different habits. */
#ifndef REDOUBT_BOT_STYLE_H
#define REDOUBT_BOT_STYLE_H

#include "base/buffer.h"
#include "base/error.h"
#include "core/content/content.h"

enum {
    BOT_NAME_BYTES = 64,
};

enum bot_kind {
    BOT_STRATEGIST,
    BOT_IDLE,
    BOT_RANDOM,
    BOT_EXPERT,
    BOT_STAND_IN,
};

/* What it wants of the enemies' route, whether that is made of walls or of tiles. */
enum route_habit {
    ROUTE_PLANNED, /* long, and past its towers */
    ROUTE_PLAIN,   /* long, by straight walls */
    ROUTE_NONE,    /* as it was at the start */
    ROUTE_LONGEST, /* long at any price */
    ROUTE_UNEVEN,  /* forks, with one branch far longer than the rest */
};

enum economy_habit {
    ECONOMY_BALANCED,
    ECONOMY_KEEN,   /* values materials more, and so camps */
    ECONOMY_MODEST, /* only what pays back quickly */
    ECONOMY_NONE,
    ECONOMY_ALL, /* every camp and upgrade that gathers anything, before any tower */
};

enum send_habit {
    SENDS_BALANCED,
    SENDS_RUSH,
    SENDS_GREED,
    SENDS_NONE,
};

/* With the two towers NONE and all the rest zero, it is the planner. */
struct bot_style {
    char name[BOT_NAME_BYTES];
    enum bot_kind kind;
    enum route_habit route;
    enum economy_habit economy;
    enum send_habit sends;
    bool casual;   /* reads no preview, weighs no relic, aims no tower, calls no wave early */
    bool juggles;  /* swaps the maze's exits under walking enemies */
    bool rebuilds; /* sells a tower after a shot and builds it again, to skip its reload */
    bool stalls;   /* takes all the time that the rules give */
    bool overrates_stuns; /* overrates stuns and pulls */
    bool skips_blocks;
    bool never_specialises;
    bool picks_random_tiles; /* and puts them anywhere that does not seal the map */
    bool picks_random_relics;
    int32_t only_tower; /* a kind, or NONE */
    int32_t banned_tower;
    uint64_t preference_seed; /* varies its rating of each kind of tower, against rivals */
};

/* The names that need no content, by rising `index`; then NULL. */
const char *bot_style_name_at(int32_t index);

/* Appends every name that bot_style_find() takes with this content, a line each. */
void bot_style_list(struct buffer *out, const struct content *content);

bool bot_style_find(const char *name, const struct content *content, struct bot_style *style,
                    struct error *error);

#endif
