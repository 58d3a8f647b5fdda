#include "store/content_files.h"

#include <string.h>

#include "base/suggest.h"
#include "base/text.h"
#include "store/shipped.h"
#include "store/store.h"

bool content_files_add(struct content_loader *loader, const char *path, struct error *error)
{
    struct buffer text = {0};
    bool is_added =
        file_read(path, CONTENT_LOADER_MAX_BYTES, &text, error) &&
        content_loader_add(loader, (struct source){path, text.bytes, text.length}, error);
    buffer_free(&text);
    return is_added;
}

static bool is_content(const char *path, const char *folder)
{
    static const char *const other_folders[] = {"maps/", "lessons/"};
    const char *inside = path + strnlen(folder, strlen(path));
    inside += strspn(inside, "/");
    for (int32_t i = 0; i < COUNT_OF(other_folders); i++) {
        if (strncmp(inside, other_folders[i], strlen(other_folders[i])) == 0) {
            return false;
        }
    }
    return true;
}

bool content_files_list(const char *folder, struct file_list *list, struct error *error)
{
    struct file_list all = {0};
    bool is_listed = folder_walk(folder, ".json", &all, error);
    for (int32_t i = 0; i < all.count; i++) {
        if (is_content(all.paths[i], folder)) {
            file_list_add(list, all.paths[i]);
        }
    }
    file_list_free(&all);
    return is_listed;
}

bool content_files_lay(struct content_loader *loader, const char *path, struct error *error)
{
    content_loader_begin_layer(loader);
    if (file_describe(path).kind != FILE_FOLDER) {
        return content_files_add(loader, path, error);
    }
    struct file_list files = {0};
    bool sound = content_files_list(path, &files, error);
    for (int32_t i = 0; sound && i < files.count; i++) {
        sound = content_files_add(loader, files.paths[i], error);
    }
    file_list_free(&files);
    return sound;
}

static void (*warn)(const struct error *warning);

void content_files_on_warning(void (*handler)(const struct error *warning))
{
    warn = handler;
}

static void warn_if_unused(const struct content_loader *loader, const char *overlay)
{
    char maps[FILE_PATH_BYTES];
    file_join(maps, overlay, "maps");
    if (loader->layer_start == loader->file_count && file_describe(maps).kind != FILE_FOLDER) {
        struct error warning;
        error_format(&warning, "warning: %s holds no *.json file, so the content is unchanged",
                     overlay);
        warn(&warning);
    }
}

bool content_files_load(struct content_loader *loader, const char *overlay, struct error *error)
{
    *loader = (struct content_loader){0};
    char shipped[FILE_PATH_BYTES];
    if (!shipped_path(shipped, "", error) || !content_files_lay(loader, shipped, error) ||
        (overlay != NULL && !content_files_lay(loader, overlay, error)) ||
        !content_loader_resolve(loader, error)) {
        content_loader_free(loader);
        return false;
    }
    if (overlay != NULL && warn != NULL) {
        warn_if_unused(loader, overlay);
    }
    return true;
}

bool map_files_walk(const char *folder, struct file_list *list, struct error *error)
{
    return folder_walk(folder, ".txt", list, error) && folder_walk(folder, ".map", list, error) &&
           folder_walk(folder, ".json", list, error);
}

bool map_files_list(const char *folder, struct file_list *list, struct error *error)
{
    char maps[FILE_PATH_BYTES];
    if (folder != NULL) {
        file_join(maps, folder, "maps");
    } else if (!shipped_path(maps, "maps", error)) {
        return false;
    }
    return file_describe(maps).kind != FILE_FOLDER || map_files_walk(maps, list, error);
}

void map_files_name(char name[ID_BYTES], const char *path)
{
    const char *base = file_base_name(path);
    const char *ending = strrchr(base, '.');
    text_format(name, ID_BYTES, "%.*s", ending != NULL ? (int)(ending - base) : ID_BYTES, base);
    text_sanitize(name, ID_BYTES, name);
}

bool map_files_read(const char *path, enum map_use use, struct map *map, struct error *error)
{
    struct buffer text = {0};
    bool is_read = file_read(path, MAP_MAX_FILE_BYTES, &text, error) &&
                   map_read((struct source){path, text.bytes, text.length}, use, map, error);
    buffer_free(&text);
    return is_read;
}

static const char *find_by_name(const struct file_list *paths, const char *wanted,
                                struct error *error)
{
    struct file_list names = {0};
    struct suggestion suggestion = {.typed = wanted};
    const char *found = NULL;
    for (int32_t i = 0; found == NULL && i < paths->count; i++) {
        char name[ID_BYTES];
        map_files_name(name, paths->paths[i]);
        file_list_add(&names, name);
        suggest_offer(&suggestion, names.paths[i]);
        found = text_same(name, wanted) ? paths->paths[i] : NULL;
    }
    if (found == NULL) {
        error_format(error, "%s: no such map%s", wanted, suggest_hint(&suggestion));
    }
    file_list_free(&names);
    return found;
}

bool map_files_load_named(const char *name, const char *overlay, enum map_use use, struct map *map,
                          struct error *error)
{
    struct file_list paths = {0};
    bool is_listed = (overlay == NULL || map_files_list(overlay, &paths, error)) &&
                     map_files_list(NULL, &paths, error);
    const char *path = is_listed ? find_by_name(&paths, name, error) : NULL;
    bool is_read = path != NULL && map_files_read(path, use, map, error);
    file_list_free(&paths);
    return is_read;
}

bool map_files_load(const char *name_or_path, const char *overlay, enum map_use use,
                    struct map *map, struct error *error)
{
    enum file_kind kind = file_describe(name_or_path).kind;
    if (kind == FILE_REGULAR || kind == FILE_SPECIAL || strpbrk(name_or_path, "/.") != NULL) {
        return map_files_read(name_or_path, use, map, error);
    }
    return map_files_load_named(name_or_path, overlay, use, map, error);
}

bool map_files_load_or_own(const char *name_or_path, const char *overlay, enum map_use use,
                           struct map *map, struct error *error)
{
    struct store store;
    struct error ignored;
    return map_files_load(name_or_path, overlay, use, map, error) ||
           (file_describe(name_or_path).kind == FILE_MISSING && store_for_user(&store, &ignored) &&
            map_files_load_named(name_or_path, store.folder, use, map, &ignored));
}
