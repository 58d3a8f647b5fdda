/* Runs the level editor: its screen, its files, its trials, and the lab for its map. */
#ifndef REDOUBT_UI_LEVEL_EDITOR_H
#define REDOUBT_UI_LEVEL_EDITOR_H

#include "ui/ui.h"

/*
 * Each returns when the player leaves. This one makes a new level, on a seed's island if `map` is
 * NULL. `*is_saved` says whether the player saved it.
 */
bool level_editor_make(const struct app *app, const struct map *map, bool *is_saved,
                       struct error *error);

/*
 * Opens the terminal, if need be, only once the file has been read. A level that was found by name
 * is saved as a copy, unless it is the player's own.
 */
bool level_editor_open(struct app *app, const char *path, bool is_by_name, struct error *error);

#endif
