/* The settings file on disk. An empty path stands for a player who has nowhere to keep one. */
#ifndef REDOUBT_STORE_SETTINGS_STORE_H
#define REDOUBT_STORE_SETTINGS_STORE_H

#include <stdbool.h>

#include "base/error.h"
#include "model/settings.h"
#include "sys/file.h"

#define SETTINGS_FILE_NAME "settings.json"

/* The user's own file, under $XDG_CONFIG_HOME or else $HOME. It need not exist. */
void settings_store_find(char path[FILE_PATH_BYTES]);

/* A missing file gives the defaults. */
bool settings_store_load(const char *path, struct settings *settings, struct error *error);

/* Refuses to replace a file that does not load: someone may be half way through editing it. */
bool settings_store_save(const char *path, const struct settings *settings, struct error *error);

#endif
