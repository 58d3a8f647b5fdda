/* What `sim` was asked to play: every seed, under every variant of the content, by every lineup. */
#ifndef REDOUBT_SIM_BATCH_H
#define REDOUBT_SIM_BATCH_H

#include "cli/game_options.h"
#include "sim/bot_game.h"

struct variant {
    struct game_options options; /* its own catalogue; all else is borrowed */
    char label[RESULT_LABEL_BYTES];
    uint64_t conditions;
};

struct experiment {
    struct game_options options;
    uint64_t first_seed;
    uint64_t seed_count;
    int32_t max_ticks;
    struct variant *variants;
    int32_t variant_count;
    int32_t variant_capacity;
    struct lineup *lineups;
    int32_t lineup_count;
    int32_t lineup_capacity;
};

/* Checks everything that can be checked before a game. Free it whether or not this succeeds. */
bool experiment_read(struct experiment *experiment, const struct arguments *arguments,
                     struct error *error);

void experiment_free(struct experiment *experiment);

#endif
