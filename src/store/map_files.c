#include "store/map_files.h"

#include <string.h>

#include "base/suggest.h"
#include "base/text.h"
#include "store/shipped.h"
#include "store/user_file.h"

enum {
    KIOSK_UNSAVED_MAPS = 5,
};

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

static bool read_by_name(const struct file_list *paths, const char *name, enum map_use use,
                         struct map *map, struct error *error)
{
    const char *path = find_by_name(paths, name, error);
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

/* Holds the lock on the name, so that two labs which end together choose different ones. */
static void choose_unsaved(const struct store *store, struct write_lock *lock,
                           char path[FILE_PATH_BYTES])
{
    int64_t oldest_ns = INT64_MAX;
    for (int32_t number = 1; number <= KIOSK_UNSAVED_MAPS || !store_is_kiosk(store); number++) {
        char candidate[FILE_PATH_BYTES];
        struct error reported_on_writing;
        text_format(candidate, sizeof candidate,
                    number > 1 ? "%s/maps/unsaved-%d.txt" : "%s/maps/unsaved.txt", store->folder,
                    number);
        bool is_busy = write_lock_take(lock, candidate, &reported_on_writing) == LOCK_BUSY;
        struct file_info info = file_describe(candidate);
        if (!is_busy && info.modified_ns < oldest_ns) {
            oldest_ns = info.modified_ns;
            text_copy(path, FILE_PATH_BYTES, candidate);
        }
        if (!is_busy && info.kind == FILE_MISSING) {
            return;
        }
        write_lock_release(lock);
    }
}

bool map_files_keep_unsaved(const struct store *store, const struct map *map,
                            char path[FILE_PATH_BYTES], struct error *error)
{
    struct buffer text = {0};
    struct write_lock lock = {0};
    map_write(map, MAP_FORM_GRID, &text);
    bool is_kept = store != NULL || error_set(error, "neither HOME nor XDG_DATA_HOME is set");
    if (is_kept) {
        file_join(path, store->folder, "maps");
        is_kept = folder_make(path, FOLDER_PRIVATE, error);
    }
    if (is_kept) {
        choose_unsaved(store, &lock, path);
        is_kept = store_write(path, &text, error);
    }
    if (!is_kept && !store_is_kiosk(store)) {
        user_file_rescue(&text, ".txt", "lab", error);
    }
    write_lock_release(&lock);
    buffer_free(&text);
    return is_kept;
}
