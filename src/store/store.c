#include "store/store.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/text.h"
#include "format/settings_file.h"
#include "sys/folder.h"
#include "sys/notice.h"

enum {
    MAX_FOLDER_NAME_BYTES = 255,
};

struct xdg_folder {
    const char *variable;
    const char *in_home;
    atomic_flag has_warned;
};

static struct xdg_folder data_folder = {"XDG_DATA_HOME", ".local/share/redoubt", ATOMIC_FLAG_INIT};
static struct xdg_folder config_folder = {"XDG_CONFIG_HOME", ".config/redoubt", ATOMIC_FLAG_INIT};
static struct xdg_folder cache_folder = {"XDG_CACHE_HOME", ".cache/redoubt", ATOMIC_FLAG_INIT};

/*
 * The program's folder under an XDG variable, or else under its default in $HOME. The specification
 * has a relative path ignored, but release 1.0 used one, so files that are there already are found.
 */
static bool find_xdg_folder(char out[FILE_PATH_BYTES], struct xdg_folder *folder)
{
    const char *base = getenv(folder->variable);
    if (base != NULL && base[0] != '\0') {
        file_join(out, base, "redoubt");
        if (base[0] == '/' || file_describe(out).kind == FILE_FOLDER) {
            return true;
        }
        if (!atomic_flag_test_and_set(&folder->has_warned)) {
            notice_post("warning: %s is ignored, because \"%s\" is not an absolute path",
                        folder->variable, base);
        }
    }
    const char *home = getenv("HOME");
    if (home == NULL || home[0] == '\0') {
        return false;
    }
    file_join(out, home, folder->in_home);
    return true;
}

bool store_for_user(struct store *store, struct error *error)
{
    *store = (struct store){0};
    if (!find_xdg_folder(store->root, &data_folder)) {
        return error_set(error, "there is nowhere to keep games; set HOME or XDG_DATA_HOME");
    }
    text_copy(store->folder, sizeof store->folder, store->root);
    return true;
}

bool store_find_cache(char folder[FILE_PATH_BYTES])
{
    return find_xdg_folder(folder, &cache_folder);
}

/* Percent-encoding keeps names apart, and leaves no slash, dot or leading dash. */
static void append_folder_name(struct buffer *out, const char *player)
{
    for (const char *letter = player; *letter != '\0'; letter++) {
        char lower = text_lower(*letter);
        if ((lower >= 'a' && lower <= 'z') || (lower >= '0' && lower <= '9') || lower == '_' ||
            (lower == '-' && letter > player)) {
            buffer_append_byte(out, (uint8_t)*letter);
        } else {
            buffer_printf(out, "%%%02X", (uint8_t)*letter);
        }
    }
}

static bool store_in_kiosk(struct store *store, const char *root, const char *group,
                           const char *player, struct error *error)
{
    if (player[0] == '\0' || !text_is_safe(player)) {
        return error_set(error, "the player's name \"%s\" is empty or has a control character",
                         player);
    }
    struct buffer name = {0};
    append_folder_name(&name, player);
    bool fits = name.length <= MAX_FOLDER_NAME_BYTES && strlen(player) < sizeof store->player;
    text_copy(store->root, sizeof store->root, root);
    text_copy(store->player, sizeof store->player, player);
    text_format(store->folder, sizeof store->folder, "%s/%s/%s", root, group, buffer_text(&name));
    buffer_free(&name);
    return fits || error_set(error, "the player's name \"%s\" is too long", player);
}

bool store_for_player(struct store *store, const char *root, const char *player,
                      int64_t quota_bytes, struct error *error)
{
    *store = (struct store){.quota_bytes = quota_bytes};
    return store_in_kiosk(store, root, STORE_PLAYERS_FOLDER, player, error);
}

bool store_for_guest(struct store *store, const char *root, const char *account,
                     int64_t quota_bytes, struct error *error)
{
    *store = (struct store){.is_guest = true, .quota_bytes = quota_bytes};
    return store_in_kiosk(store, root, STORE_GUESTS_FOLDER, account, error);
}

void store_list_path(const struct store *store, enum store_list which, char out[FILE_PATH_BYTES])
{
    file_join(out, store->folder, which == STORE_SAVES ? "saves" : "replays");
}

bool store_game_path(const struct store *store, enum store_list which, const char *game,
                     char out[FILE_PATH_BYTES], struct error *error)
{
    if (game[0] == '\0' || strchr(game, '/') != NULL) {
        return error_set(error, "\"%s\" is not the name of a game", game);
    }
    char folder[FILE_PATH_BYTES];
    store_list_path(store, which, folder);
    text_format(out, FILE_PATH_BYTES, "%s/%s" STORE_REPLAY_SUFFIX, folder, game);
    return true;
}

bool store_write(const char *path, const struct buffer *text, struct error *error)
{
    char folder[FILE_PATH_BYTES];
    file_parent(folder, path);
    folder_remove_abandoned(folder);
    return folder_make(folder, FOLDER_PRIVATE, error) &&
           file_write(path, text->bytes, text->length, error);
}

void write_lock_path(char out[FILE_PATH_BYTES], const char *path)
{
    char target[FILE_PATH_BYTES];
    char folder[FILE_PATH_BYTES];
    file_follow_links(target, path);
    file_parent(folder, target);
    text_format(out, FILE_PATH_BYTES, "%s/.%s.lock", folder, file_base_name(target));
}

enum lock_result write_lock_take(struct write_lock *write_lock, const char *path,
                                 struct error *error)
{
    *write_lock = (struct write_lock){0};
    if (!file_check_writable(path, error)) {
        return LOCK_FAILED;
    }
    enum lock_result result = LOCK_TAKEN;
    if (file_describe(path).kind != FILE_SPECIAL) {
        write_lock_path(write_lock->lock_path, path);
        result = lock_try(&write_lock->lock, write_lock->lock_path, error);
    }
    if (result == LOCK_BUSY) {
        error_format_at(error, path, 0, "another copy of the game is playing it");
    } else if (result == LOCK_TAKEN) {
        text_copy(write_lock->path, sizeof write_lock->path, path);
    }
    return result;
}

void write_lock_release(struct write_lock *write_lock)
{
    if (write_lock->lock.held) {
        struct error ignored;
        file_remove(write_lock->lock_path, &ignored);
        lock_release(&write_lock->lock);
    }
    *write_lock = (struct write_lock){0};
}

void settings_store_find(char path[FILE_PATH_BYTES])
{
    char folder[FILE_PATH_BYTES];
    path[0] = '\0';
    if (find_xdg_folder(folder, &config_folder)) {
        file_join(path, folder, SETTINGS_FILE_NAME);
    }
}

/* A missing file is read as a blank one. */
static bool read_settings(const char *path, struct buffer *text, struct settings *settings,
                          struct error *error)
{
    return (file_describe(path).kind == FILE_MISSING ||
            file_read(path, SETTINGS_MAX_FILE_BYTES, text, error)) &&
           settings_read((struct source){path, buffer_text(text), text->length}, settings, error);
}

bool settings_store_load(const char *path, struct settings *settings, struct error *error)
{
    struct buffer text = {0};
    bool loaded = read_settings(path, &text, settings, error);
    buffer_free(&text);
    return loaded;
}

bool settings_store_save(const char *path, const struct settings *settings, struct error *error)
{
    if (*path == '\0') {
        return error_set(error, "there is nowhere to keep settings: set HOME or XDG_CONFIG_HOME");
    }
    struct settings stored;
    struct buffer old = {0};
    struct buffer text = {0};
    bool saved = read_settings(path, &old, &stored, error);
    if (saved) {
        settings_rewrite(settings, (struct source){path, buffer_text(&old), old.length}, &text);
        saved = store_write(path, &text, error);
    }
    buffer_free(&old);
    buffer_free(&text);
    return saved;
}
