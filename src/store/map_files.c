#include "store/map_files.h"

#include <string.h>

#include "base/text.h"
#include "store/shipped.h"
#include "store/user_file.h"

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

bool map_files_list_chosen(const struct content_choice *content, struct file_list *list,
                           struct error *error)
{
    for (int32_t i = content_choice_count(content) - 1; i >= 0; i--) {
        if (!map_files_list(content->overlays.paths[i], list, error)) {
            return false;
        }
    }
    return map_files_list(NULL, list, error);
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
    bool is_read = user_file_read(path, MAP_MAX_FILE_BYTES, &text, error) &&
                   map_read((struct source){path, text.bytes, text.length}, use, map, error);
    buffer_free(&text);
    return is_read;
}

static bool read_by_name(const struct file_list *paths, const char *name, enum map_use use,
                         struct map *map, struct error *error)
{
    const char *path = user_file_find_named(paths, name, map_files_name, "map", error);
    return path != NULL && map_files_read(path, use, map, error);
}

bool map_files_load_named(const char *name, const struct content_choice *content, enum map_use use,
                          struct map *map, struct error *error)
{
    struct file_list paths = {0};
    bool is_read = map_files_list_chosen(content, &paths, error) &&
                   read_by_name(&paths, name, use, map, error);
    file_list_free(&paths);
    return is_read;
}

static bool list_own(struct file_list *list, struct error *error)
{
    struct store store;
    struct error homeless;
    return !store_for_user(&store, &homeless) || map_files_list(store.folder, list, error);
}

bool map_files_load(const char *name_or_path, const struct content_choice *content,
                    enum map_use use, enum own_maps own, struct map *map, struct error *error)
{
    if (user_file_is_path(name_or_path)) {
        return map_files_read(name_or_path, use, map, error);
    }
    struct file_list paths = {0};
    struct error ignored; /* a shipped map is found even if the player's folder cannot be read */
    bool is_listed = (own != OWN_MAPS_FIRST || list_own(&paths, error)) &&
                     map_files_list_chosen(content, &paths, error);
    if (own == OWN_MAPS_LAST) {
        list_own(&paths, &ignored);
    }
    bool is_read = is_listed && read_by_name(&paths, name_or_path, use, map, error);
    file_list_free(&paths);
    return is_read;
}
