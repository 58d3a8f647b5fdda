/* The files about mods: a mod's manifest, and a player's list of those that are switched on. */
#ifndef REDOUBT_FORMAT_MOD_FILE_H
#define REDOUBT_FORMAT_MOD_FILE_H

#include "base/buffer.h"
#include "base/lines.h"
#include "model/mod.h"
#include "json/json.h"

/* It does not end in ".json", since every such file of a mod is content. */
#define MOD_MANIFEST_NAME "mod.manifest"

enum {
    MOD_FILE_MAX_BYTES = 1 << 16,
};

/* On failure `*manifest` is zeroed. */
bool mod_manifest_read(struct source source, struct mod_manifest *manifest, struct error *error);

/* Calls `take` with each name, in order; with none of them if the file has a fault. */
bool mod_switches_read(struct source source, void (*take)(void *context, const char *name),
                       void *context, struct error *error);
void mod_switches_write(struct buffer *out, char *const names[], int32_t count);

#endif
