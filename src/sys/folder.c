#include "sys/folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/text.h"

/* A list of folders from the one being walked up to the first, for detecting cycles of links. */
struct ancestor {
    const char *folder;
    const struct ancestor *parent;
};

void file_list_add(struct file_list *list, const char *path)
{
    MEMORY_RESERVE(list->paths, list->capacity, list->count + 1);
    list->paths[list->count++] = memory_duplicate(path, strlen(path) + 1, 1);
}

void file_list_free(struct file_list *list)
{
    for (int32_t i = 0; i < list->count; i++) {
        free(list->paths[i]);
    }
    free(list->paths);
    *list = (struct file_list){0};
}

static int compare_names(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

bool folder_list(const char *folder, const char *suffix, struct file_list *list,
                 struct error *error)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, compare_names);
    if (count < 0) {
        return file_fail(error, folder, "list");
    }
    for (int32_t i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0 && text_has_suffix(name, suffix)) {
            char path[FILE_PATH_BYTES];
            file_join(path, folder, name);
            file_list_add(list, path);
        }
        free(entries[i]);
    }
    free(entries);
    return true;
}

static bool is_ancestor(const char *folder, const struct ancestor *ancestor)
{
    while (ancestor != NULL && !file_is_same(folder, ancestor->folder)) {
        ancestor = ancestor->parent;
    }
    return ancestor != NULL;
}

/* The system's limit on the length of a path bounds the depth. */
static bool walk(const struct ancestor *here, const char *suffix, struct file_list *list,
                 struct error *error)
{
    struct file_list entries = {0};
    bool ok = folder_list(here->folder, "", &entries, error);
    for (int32_t i = 0; ok && i < entries.count; i++) {
        const char *path = entries.paths[i];
        if (file_base_name(path)[0] == '.') {
            continue;
        }
        enum file_kind kind = file_describe(path).kind;
        if (kind == FILE_FOLDER) {
            struct ancestor below = {path, here};
            ok = is_ancestor(path, here) || walk(&below, suffix, list, error);
        } else if (kind != FILE_SPECIAL && text_has_suffix(path, suffix)) {
            /* A dangling link is listed, so that whoever reads it reports it. */
            file_list_add(list, path);
        }
    }
    file_list_free(&entries);
    return ok;
}

bool folder_walk(const char *folder, const char *suffix, struct file_list *list,
                 struct error *error)
{
    return walk(&(struct ancestor){folder, NULL}, suffix, list, error);
}

void folder_remove_abandoned(const char *folder)
{
    struct file_list files = {0};
    struct error ignored;
    folder_list(folder, FILE_TEMPORARY_SUFFIX, &files, &ignored);
    for (int32_t i = 0; i < files.count; i++) {
        file_remove_if_abandoned(files.paths[i]);
    }
    file_list_free(&files);
}

static bool make_one(const char *folder, enum folder_access access, struct error *error)
{
    if (mkdir(folder, (mode_t)access) == 0) {
        return true;
    }
    int cause = errno;
    if (file_describe(folder).kind == FILE_FOLDER) {
        return true;
    }
    errno = cause;
    return file_fail(error, folder, "make the folder");
}

void folder_remove(const char *folder)
{
    struct stat status;
    struct file_list entries = {0};
    struct error ignored;
    if (lstat(folder, &status) == 0 && S_ISDIR(status.st_mode)) {
        folder_list(folder, "", &entries, &ignored);
    }
    for (int32_t i = 0; i < entries.count; i++) {
        folder_remove(entries.paths[i]);
    }
    file_list_free(&entries);
    remove(folder);
}

bool folder_make(const char *folder, enum folder_access access, struct error *error)
{
    char path[FILE_PATH_BYTES];
    text_copy(path, sizeof path, folder);
    for (char *slash = strchr(path, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (slash > path && !make_one(path, access, error)) {
            return false;
        }
        *slash = '/';
    }
    return make_one(path, access, error);
}

bool folder_make_private(const char *folder)
{
    return chmod(folder, FOLDER_PRIVATE) == 0;
}
