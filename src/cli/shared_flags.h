/* The groups of flags that several subcommands take. */
#ifndef REDOUBT_CLI_SHARED_FLAGS_H
#define REDOUBT_CLI_SHARED_FLAGS_H

#include "cli/subcommand.h"

/* --mode, --seed, --difficulty, --map, --content, --world, --endless, --horde, --no-threads. */
extern const struct flag_group game_flags;

/* --painter (read it with arguments_text(): "curses" or "tickit") and --no-threads. */
extern const struct flag_group screen_flags;

#endif
