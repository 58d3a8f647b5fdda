/* Folders, listed in an order that is the same on every machine and in every locale. */
#ifndef REDOUBT_SYS_FOLDER_H
#define REDOUBT_SYS_FOLDER_H

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"
#include "sys/file.h"

/* Owns its strings. Zeroed, it is empty. */
struct file_list {
    char **paths;
    int32_t count;
    int32_t capacity;
};

void file_list_add(struct file_list *list, const char *path);
void file_list_free(struct file_list *list);

/*
 * Adds "folder/name" for each entry of any kind, hidden ones too, whose name ends in `suffix` in
 * either letter case. They are sorted by byte.
 */
bool folder_list(const char *folder, const char *suffix, struct file_list *list,
                 struct error *error);

/*
 * The same for the files at any depth, without hidden names. Links are followed, except into a
 * folder that is being walked.
 */
bool folder_walk(const char *folder, const char *suffix, struct file_list *list,
                 struct error *error);

/* Removes the temporary files that killed writers have left in it. */
void folder_remove_abandoned(const char *folder);

/* Removes it and all that it holds, as far as it can. Links are removed, and not followed. */
void folder_remove(const char *folder);

enum folder_access {
    FOLDER_PRIVATE = 0700,
    FOLDER_ORDINARY = 0777, /* less the umask */
};

/* Makes a folder and whatever parents it lacks. Those that exist stay as they are. */
bool folder_make(const char *folder, enum folder_access access, struct error *error);

/* Keeps other users out of a folder that exists. False if that could not be done. */
bool folder_make_private(const char *folder);

#endif
