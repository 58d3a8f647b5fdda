/* The part of `redoubt check` that reads a level, and looks for what would spoil it on screen. */
#ifndef REDOUBT_CLI_LEVEL_CHECK_H
#define REDOUBT_CLI_LEVEL_CHECK_H

#include "store/level_files.h"

/*
 * Reads it over a copy of a resolved loader, and prints any fault or warning. Returns the level's
 * kind, or NONE for a fault. `mods` have the maps that it may name. The ids of the entries
 * that it tunes or adds go into `own_ids`.
 */
int32_t level_check(struct source source, const struct content_loader *loader,
                    const struct content_choice *mods, struct file_list *own_ids);

/* Prints any fault in the order and the chart of a folder's own levels. Returns how many. */
int32_t level_check_campaign(const char *parent);

#endif
