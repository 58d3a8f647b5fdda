/* The text of --help, made from the tables. */
#ifndef REDOUBT_APP_HELP_H
#define REDOUBT_APP_HELP_H

#include "app/subcommand.h"
#include "base/buffer.h"

/* `subcommands` ends with NULL. */
void help_overview(const struct subcommand *const subcommands[], struct buffer *out);

void help_subcommand(const struct subcommand *subcommand, struct buffer *out);

#endif
