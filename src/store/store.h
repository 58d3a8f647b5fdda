/*
 * One player's files: where they are, and who may write them. In the data folder:
 *
 *     saves/GAME.replay      games under way, each beside its summary, GAME.json
 *     replays/GAME.replay    finished ones, likewise
 *     LIST/GAME.keyframes    beside a long one; see keyframe_files.h
 *     results.jsonl          a line for each finished game that counts; see results.h
 *     scores.db              in a kiosk these two stand at the root, and all players share them
 *     scores.jsonl
 *
 * The settings are in the configuration folder, or in a kiosk beside the player's games.
 */
#ifndef REDOUBT_STORE_STORE_H
#define REDOUBT_STORE_STORE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"
#include "model/settings.h"
#include "model/summary.h"
#include "sys/file.h"
#include "sys/lock.h"

#define STORE_REPLAY_SUFFIX ".replay"
#define STORE_KEYFRAMES_SUFFIX ".keyframes"
#define STORE_PLAYERS_FOLDER "players"
#define STORE_GUESTS_FOLDER "guests"
#define SETTINGS_FILE_NAME "settings.json"

enum store_list {
    STORE_SAVES,
    STORE_REPLAYS,
};

/* A plain value that holds nothing open. Folders are made when first written to. */
struct store {
    char root[FILE_PATH_BYTES];
    char folder[FILE_PATH_BYTES];    /* the player's own: the root, or players/NAME within it */
    char player[SUMMARY_NAME_BYTES]; /* the account, which never changes; empty outside a kiosk */
    bool is_guest;                   /* nothing of theirs is ranked, or outlasts the login */
    int64_t quota_bytes;             /* for saves and replays together; 0 for no limit */
};

/* $XDG_DATA_HOME/redoubt, or ~/.local/share/redoubt. */
bool store_for_user(struct store *store, struct error *error);

/* $XDG_CACHE_HOME/redoubt, or ~/.cache/redoubt. False with neither. It need not exist. */
bool store_find_cache(char folder[FILE_PATH_BYTES]);

/* A kiosk's player. Any name that is safe to show gets a folder of its own inside the root. */
bool store_for_player(struct store *store, const char *root, const char *player,
                      int64_t quota_bytes, struct error *error);

/* The same for a guest, whose folder is guests/ACCOUNT. */
bool store_for_guest(struct store *store, const char *root, const char *account,
                     int64_t quota_bytes, struct error *error);

/* `store` may be NULL. */
static inline bool store_is_kiosk(const struct store *store)
{
    return store != NULL && store->player[0] != '\0';
}

void store_list_path(const struct store *store, enum store_list which, char out[FILE_PATH_BYTES]);

/* False for a name that would lead out of the folder, as one read from a file might. */
bool store_game_path(const struct store *store, enum store_list which, const char *game,
                     char out[FILE_PATH_BYTES], struct error *error);

/* Writes one of the program's own files, first making its folder and removing what kills left. */
bool store_write(const char *path, const struct buffer *text, struct error *error);

/*
 * Keeps two processes from writing one file. What is locked is a hidden file beside it, because
 * each write replaces the file itself. Zeroed, it is not held.
 */
struct write_lock {
    char path[FILE_PATH_BYTES]; /* of the file to write, which need not exist yet */
    char lock_path[FILE_PATH_BYTES];
    struct lock lock;
};

/* The hidden file that stands for `path`. */
void write_lock_path(char out[FILE_PATH_BYTES], const char *path);

enum lock_result write_lock_take(struct write_lock *write_lock, const char *path,
                                 struct error *error);
void write_lock_release(struct write_lock *write_lock);

static inline bool write_lock_is_held(const struct write_lock *write_lock)
{
    return write_lock->path[0] != '\0';
}

/* The user's own file, under $XDG_CONFIG_HOME or $HOME; or "" with neither. It need not exist. */
void settings_store_find(char path[FILE_PATH_BYTES]);

/* A missing file gives the defaults. */
bool settings_store_load(const char *path, struct settings *settings, struct error *error);

/* Refuses to replace a file that does not load: someone may be half way through editing it. */
bool settings_store_save(const char *path, const struct settings *settings, struct error *error);

#endif
