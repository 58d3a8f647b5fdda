/* The flags of `sim`, read as a batch: every seed, under every variant, by every lineup. */
#ifndef REDOUBT_CLI_SIM_BATCH_H
#define REDOUBT_CLI_SIM_BATCH_H

#include "cli/arguments.h"
#include "sim/sim_game.h"
#include "store/game_options.h"

/* The content with each --set, and one value of any --sweep. */
struct variant {
    struct game_options options; /* its own loader; all else is borrowed */
    char label[RESULT_LABEL_BYTES];
    uint64_t conditions;
};

struct batch {
    struct game_options options;
    uint64_t first_seed;
    uint64_t seed_count;
    int32_t max_ticks;
    struct variant *variants;
    int32_t variant_count;
    int32_t variant_capacity;
    struct lineup *lineups; /* it owns their entrants */
    int32_t lineup_count;
    int32_t lineup_capacity;
};

/* Checks everything that can be checked before a game. Free it whether or not this succeeds. */
bool batch_read(struct batch *batch, const struct arguments *arguments, struct error *error);

/*
 * The same without the lineups, for a command that chooses its own. That need not have --daily or
 * --sweep. `max_ticks` is the default of --max-ticks.
 */
bool batch_read_games(struct batch *batch, const struct arguments *arguments, int32_t max_ticks,
                      struct error *error);

/* Reads --seeds alone, and changes nothing if that was not given. */
bool batch_read_seeds(const struct arguments *arguments, uint64_t *first_seed, uint64_t *seed_count,
                      struct error *error);

/* Whether the game can be a match. The error names `flag`, which asked for one. */
bool batch_check_match(const struct batch *batch, const char *flag, struct error *error);

/* A prepared setup for that table of seats, for setup_free(). Any thread may call it. */
bool variant_prepare(const struct variant *variant, uint64_t seed, struct seat_table seats,
                     struct setup *setup, struct error *error);

void batch_free(struct batch *batch);

#endif
