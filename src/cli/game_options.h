/* From the flags of `game_flags` to the content and the setup that they ask for. */
#ifndef REDOUBT_CLI_GAME_OPTIONS_H
#define REDOUBT_CLI_GAME_OPTIONS_H

#include "cli/arguments.h"
#include "core/setup.h"
#include "format/content/loader.h"

struct game_options {
    struct content_loader loader; /* resolved: its `content` is ready */
    struct setup setup;           /* not prepared: it has a map only if one was asked for */
    const char *map_name;         /* as given, or NULL */
    bool has_seed;                /* if not, the setup's is 0 */
};

/* Loads and checks everything that the flags name. On failure there is nothing to free. */
bool game_options_read(struct game_options *options, const struct arguments *arguments,
                       struct error *error);

void game_options_free(struct game_options *options);

/* A prepared setup with that seed, for setup_free(). Any thread may call it. */
bool game_options_prepare(const struct game_options *options, uint64_t seed, struct setup *setup,
                          struct error *error);

/* For a game that was given none: random, and short enough to read out to a friend. */
uint64_t game_options_fresh_seed(void);

/* The same for everybody all day: the date in UTC, as in 20310704. */
uint64_t game_options_daily_seed(void);

#endif
