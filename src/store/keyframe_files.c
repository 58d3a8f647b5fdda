#include "store/keyframe_files.h"

#include "base/hash.h"
#include "base/text.h"
#include "store/game_list.h"
#include "sys/folder.h"
#include "sys/process.h"

enum {
    CACHE_BYTES = 2 * KEYFRAMES_MAX_FILE_BYTES,
};

uint64_t keyframe_files_build(void)
{
    struct file_info program = process_describe_program();
    int64_t facts[] = {program.size_bytes, program.modified_ns, (int64_t)program.inode};
    return hash_bytes(facts, sizeof facts, hash_bytes(PACKAGE_VERSION, sizeof PACKAGE_VERSION, 0));
}

static bool is_in_list(const struct store *store, enum store_list which, const char *path)
{
    char list[FILE_PATH_BYTES];
    char folder[FILE_PATH_BYTES];
    store_list_path(store, which, list);
    file_parent(folder, path);
    return text_has_suffix(path, STORE_REPLAY_SUFFIX) && file_is_same(folder, list);
}

/* The path of the game itself, or of the save that is the store's copy of a user's file. */
static bool find_in_store(const struct store *store, const struct replay *replay,
                          char game[FILE_PATH_BYTES])
{
    struct summary saved;
    struct error ignored;
    text_copy(game, FILE_PATH_BYTES, replay->source.name);
    return is_in_list(store, STORE_SAVES, game) || is_in_list(store, STORE_REPLAYS, game) ||
           (game_list_find_save(store, SAVE_COPY, replay->source, &saved) &&
            store_game_path(store, STORE_SAVES, saved.game, game, &ignored));
}

static bool find_in_cache(const struct store *store, const struct replay *replay,
                          char path[FILE_PATH_BYTES])
{
    char folder[FILE_PATH_BYTES];
    char name[HASH_TEXT_BYTES];
    if (store_is_kiosk(store) || !store_find_cache(folder)) {
        return false;
    }
    hash_to_text(hash_bytes(replay->source.text, replay->source.length, 0), name);
    text_format(path, FILE_PATH_BYTES, "%s/%s" STORE_KEYFRAMES_SUFFIX, folder, name);
    return true;
}

/* Opening a pipe could wait for ever. */
static bool load(const char *path, const struct replay *replay, struct keyframes *keyframes)
{
    struct buffer file = {0};
    struct error ignored;
    bool is_loaded = file_describe(path).kind == FILE_REGULAR &&
                     file_read(path, KEYFRAMES_MAX_FILE_BYTES, &file, &ignored) &&
                     keyframes_read(keyframes, (struct source){path, file.bytes, file.length},
                                    replay, keyframe_files_build());
    buffer_free(&file);
    return is_loaded;
}

bool keyframe_files_load(const struct store *store, const struct replay *replay,
                         struct keyframes *keyframes)
{
    if (store == NULL || !keyframes_are_worth_keeping(&replay->setup, replay->last_tick)) {
        return false;
    }
    if (process_describe_program().kind == FILE_MISSING) {
        return false; /* this build cannot be told from another */
    }
    char path[FILE_PATH_BYTES];
    char game[FILE_PATH_BYTES];
    if (find_in_store(store, replay, game)) {
        game_list_keyframes_path(path, game);
        if (load(path, replay, keyframes)) {
            return true;
        }
    }
    return find_in_cache(store, replay, path) && load(path, replay, keyframes);
}

/* Removes the oldest files until there is room for one more. */
static void make_room_in_cache(const char *folder, size_t needed_bytes)
{
    struct error ignored;
    for (bool has_removed = true; has_removed;) {
        struct file_list files = {0};
        folder_list(folder, STORE_KEYFRAMES_SUFFIX, &files, &ignored);
        int64_t total_bytes = (int64_t)needed_bytes;
        int64_t oldest_ns = INT64_MAX;
        const char *oldest = NULL;
        for (int32_t i = 0; i < files.count; i++) {
            struct file_info info = file_describe(files.paths[i]);
            total_bytes += info.size_bytes;
            if (info.kind == FILE_REGULAR && info.modified_ns < oldest_ns) {
                oldest_ns = info.modified_ns;
                oldest = files.paths[i];
            }
        }
        has_removed = total_bytes > CACHE_BYTES && oldest != NULL && file_remove(oldest, &ignored);
        file_list_free(&files);
    }
}

static void put_in_cache(const char *path, const struct buffer *file)
{
    char folder[FILE_PATH_BYTES];
    struct error ignored;
    file_parent(folder, path);
    if (file->length <= KEYFRAMES_MAX_FILE_BYTES && folder_make(folder, FOLDER_PRIVATE, &ignored)) {
        folder_remove_abandoned(folder);
        make_room_in_cache(folder, file->length);
        file_write_private(path, file->bytes, file->length, &ignored);
    }
}

void keyframe_files_keep(const struct store *store, const struct replay *replay,
                         struct keyframes *keyframes)
{
    if (store == NULL || !keyframes_suit(replay) || !keyframes_locate(keyframes, replay, NULL)) {
        return;
    }
    char path[FILE_PATH_BYTES];
    struct buffer file = {0};
    keyframes_write(keyframes, replay->source.text, keyframe_files_build(), &file);
    if (find_in_store(store, replay, path)) {
        keyframe_files_put(store, path, &file);
    } else if (find_in_cache(store, replay, path)) {
        put_in_cache(path, &file);
    }
    buffer_free(&file);
}

void keyframe_files_put(const struct store *store, const char *game_path, const struct buffer *file)
{
    char path[FILE_PATH_BYTES];
    struct error ignored;
    game_list_keyframes_path(path, game_path);
    int64_t growth_bytes = (int64_t)file->length - file_describe(path).size_bytes;
    if (file->length <= KEYFRAMES_MAX_FILE_BYTES && file_describe(game_path).kind == FILE_REGULAR &&
        game_list_has_room(store, growth_bytes)) {
        file_write_private(path, file->bytes, file->length, &ignored);
    }
}
