/* What `redoubt admin status` prints, as text or as one line of JSON. */
#ifndef REDOUBT_CLI_COMMANDS_SERVER_ADMIN_STATUS_H
#define REDOUBT_CLI_COMMANDS_SERVER_ADMIN_STATUS_H

#include "cli/subcommand.h"

/* The server's rooms and connections, and the bans. The check fails if no server is running. */
enum exit_status admin_print_status(const char *root, bool as_json, struct error *error);

#endif
