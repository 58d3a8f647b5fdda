/*
 * The only way to act on a board. Keys, bots, files and the network all make these; previews,
 * bots and the host all ask the same check.
 */
#ifndef REDOUBT_CORE_COMMAND_H
#define REDOUBT_CORE_COMMAND_H

#include "core/command_types.h"

/* Those of its type, and for an arrival those of its kind. */
uint32_t command_required_keys(const struct command *command);

/* For seat 0. `what` may be NULL. */
struct command command_make(enum command_kind kind, const char *what, struct point at);

/* Whether a level refuses every command of this kind, now or always. */
bool command_is_forbidden(const struct board *board, enum command_kind kind);

enum refusal command_check(const struct board *board, const struct command *command);

/* Checks, and unless it is refused carries out. A refusal changes nothing and leaves no event. */
enum refusal command_apply(struct board *board, const struct command *command);

/* What it would cost: nothing, if it is free or names nothing that has a price. */
struct purse command_price(const struct board *board, const struct command *command);

#endif
