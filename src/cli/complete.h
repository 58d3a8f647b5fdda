/* Shell completion, from the tables that parse the command line, so that the two always agree. */
#ifndef REDOUBT_CLI_COMPLETE_H
#define REDOUBT_CLI_COMPLETE_H

#include <stdint.h>

#include "cli/subcommand.h"

/*
 * Prints what the last of the words after "redoubt" could become: one a line, each followed by a
 * tab and its help. The lines ":files" and ":folders" ask the shell to add those on the disk.
 * `subcommands` ends with NULL.
 */
void complete_print(const struct subcommand *const subcommands[], char *const words[],
                    int32_t count);

#endif
