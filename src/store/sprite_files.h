/* Pictures from the disk: those that ship with the program, and those of mods. */
#ifndef REDOUBT_STORE_SPRITE_FILES_H
#define REDOUBT_STORE_SPRITE_FILES_H

#include "model/art.h"
#include "store/content_files.h"

/* Whatever the revision, these are the newest pictures. On failure there is nothing to free. */
bool sprite_files_load(struct art *art, const struct content_choice *choice, struct error *error);

/* Lays those of a folder, at any depth, or one file, over the art. Any other path has none. */
bool sprite_files_lay(struct art *art, const char *path, struct error *error);

#endif
