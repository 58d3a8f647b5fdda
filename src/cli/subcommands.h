/* Every subcommand of this build, in the order that help lists them. */
#ifndef REDOUBT_CLI_SUBCOMMANDS_H
#define REDOUBT_CLI_SUBCOMMANDS_H

#include "cli/subcommand.h"

/* Ends with NULL. */
extern const struct subcommand *const subcommands[];

#endif
