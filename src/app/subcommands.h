/* Every subcommand of this build, in the order that help lists them. */
#ifndef REDOUBT_APP_SUBCOMMANDS_H
#define REDOUBT_APP_SUBCOMMANDS_H

#include "app/subcommand.h"

/* Ends with NULL. */
extern const struct subcommand *const subcommands[];

#endif
