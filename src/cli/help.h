/* The text of --help, made from the tables. */
#ifndef REDOUBT_CLI_HELP_H
#define REDOUBT_CLI_HELP_H

#include "base/buffer.h"
#include "cli/subcommand.h"

/* `subcommands` ends with NULL. */
void help_overview(const struct subcommand *const subcommands[], struct buffer *out);

void help_subcommand(const struct subcommand *subcommand, struct buffer *out);

#endif
