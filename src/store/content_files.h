/* Content and maps from the disk: those that ship with the program, and a player's own. */
#ifndef REDOUBT_STORE_CONTENT_FILES_H
#define REDOUBT_STORE_CONTENT_FILES_H

#include "format/content/loader.h"
#include "format/map_file.h"
#include "sys/folder.h"

/*
 * Fills `loader` with the shipped content and, unless it is NULL, `overlay` laid over it, and
 * resolves it. On failure there is nothing to free.
 */
bool content_files_load(struct content_loader *loader, const char *overlay, struct error *error);

/* Names who is told of an overlay that changes nothing. Call it before any thread starts. */
void content_files_on_warning(void (*handler)(const struct error *warning));

/* Adds the path of each *.json at any depth, except those in the folders "maps" and "lessons". */
bool content_files_list(const char *folder, struct file_list *list, struct error *error);

/* Lays those of a folder, or one file, as a new layer, without resolving. */
bool content_files_lay(struct content_loader *loader, const char *path, struct error *error);

/* Adds one file to the newest layer. */
bool content_files_add(struct content_loader *loader, const char *path, struct error *error);

/* Adds the path of each *.txt, *.map and *.json at any depth. */
bool map_files_walk(const char *folder, struct file_list *list, struct error *error);

/* The same for `folder`/maps, if there is one; for NULL, the shipped maps. */
bool map_files_list(const char *folder, struct file_list *list, struct error *error);

/* What a map of that path is called: its base name without the ending. */
void map_files_name(char name[ID_BYTES], const char *path);

bool map_files_read(const char *path, enum map_use use, struct map *map, struct error *error);

/* A map of `overlay` (which may be NULL) or a shipped one, by name alone. */
bool map_files_load_named(const char *name, const char *overlay, enum map_use use, struct map *map,
                          struct error *error);

/* For a command line, where the word may also be a path. */
bool map_files_load(const char *name_or_path, const char *overlay, enum map_use use,
                    struct map *map, struct error *error);

/* The same, then the player's own maps: last, so that none can shadow a shipped map. */
bool map_files_load_or_own(const char *name_or_path, const char *overlay, enum map_use use,
                           struct map *map, struct error *error);

#endif
