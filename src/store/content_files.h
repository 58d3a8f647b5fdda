/* Content from the disk: what ships with the program, and the mods that are laid over it. */
#ifndef REDOUBT_STORE_CONTENT_FILES_H
#define REDOUBT_STORE_CONTENT_FILES_H

#include "format/content/loader.h"
#include "model/mod.h"
#include "sys/folder.h"

#define MODS_FOLDER "mods" /* at the root of a store */

/* What --content chose. Zeroed, it is the shipped content alone; so is NULL, unless stated. */
struct content_choice {
    struct file_list overlays; /* folders or single files, the lowest first */
};

/*
 * Adds an overlay on top: the folder or file at that path or, if there is none, the mod of that
 * name; and under it the mods that it needs. Posts a notice if it would change nothing.
 */
bool content_choice_add(struct content_choice *choice, const char *path_or_name,
                        struct error *error);
void content_choice_free(struct content_choice *choice);
struct content_choice content_choice_copy(const struct content_choice *choice);

/* False if it has only levels, maps, lessons and pictures, which change no ordinary game. */
bool content_choice_changes_rules(const struct content_choice *choice);

bool content_choice_has(const struct content_choice *choice, const char *path);

/*
 * Adds the mods that a folder's manifest needs, and those that they need, unless it has a mod of
 * that name already. Each is sought beside the folder that needs it, then among the user's mods.
 */
bool content_choice_add_needs(struct content_choice *choice, const char *folder,
                              struct error *error);

/* A path that holds none gives a zeroed manifest. */
bool content_files_read_manifest(const char *folder, struct mod_manifest *manifest,
                                 struct error *error);

static inline int32_t content_choice_count(const struct content_choice *choice)
{
    return choice != NULL ? choice->overlays.count : 0;
}

/* Adds the path of each folder in $XDG_DATA_HOME/redoubt/mods, or in another mods folder. */
void content_files_list_mods(struct file_list *list);
void content_files_list_mods_in(const char *folder, struct file_list *list);

/* The folder of the user's mod of that name. False if there is none. */
bool content_files_find_mod(char path[FILE_PATH_BYTES], const char *name);

/*
 * The folder or file of the content that was released with a revision. A data folder with no
 * "revisions" in it is a copy of release 1.0's, and so serves for every revision.
 */
bool content_files_find_shipped(char path[FILE_PATH_BYTES], int32_t revision, struct error *error);

/* Lays the choice over that content, and resolves it. On failure there is nothing to free. */
bool content_files_load_revision(struct content_loader *loader, int32_t revision,
                                 const struct content_choice *choice, struct error *error);

/* The same for the newest revision. */
bool content_files_load(struct content_loader *loader, const struct content_choice *choice,
                        struct error *error);

/* Whether that would work, for a command that loads it only later. NULL passes unread. */
bool content_files_check(const struct content_choice *choice, struct error *error);

/*
 * The newest revision whose content the choice can be laid over, or NONE. `error` is why the newest
 * of all is not that one. A mod can clash with entries that were added after it was written.
 */
int32_t content_files_fitting_revision(const struct content_choice *choice, struct error *error);

/* Adds the path of each *.json at any depth, except those in the folders "maps" and "lessons". */
bool content_files_list(const char *folder, struct file_list *list, struct error *error);

/* Lays those of a folder, or one file, as a new layer, without resolving. */
bool content_files_lay(struct content_loader *loader, const char *path, struct error *error);

#endif
