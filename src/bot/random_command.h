/* Commands drawn at random: the random bot plays by them, and so do the tests and the fuzzers. */
#ifndef REDOUBT_BOT_RANDOM_COMMAND_H
#define REDOUBT_BOT_RANDOM_COMMAND_H

#include "core/command.h"

/* What to draw. An option that is left 0 uses no random numbers, so adding one changes no game. */
struct command_mix {
    int32_t weights[COMMAND_KIND_COUNT];
    bool is_near_routes;        /* cells are on or beside a route, where a building matters */
    bool picks_evenly;          /* among the buildings, and now and then picks none */
    const char *usual_building; /* the id that `usual_building_pct` of builds and unlocks name */
    int32_t usual_building_pct;
    int32_t trait_pct; /* of spawns, those of elites */
    int32_t max_count; /* of enemies in a spawn */
    int32_t max_hp;
};

/* A kind by its weight, with plausible arguments. It is not checked, and is often refused. */
struct command random_command(const struct command_mix *mix, const struct board *board,
                              int32_t seat, struct random *random);

/* For the open draft: any pick, unchecked; after that, a legal placement or else a skip. */
struct command random_draft_command(const struct board *board, int32_t seat, struct random *random);

#endif
