/* A store's saves and replays, each with its summary: listing, writing, removing, and the quota. */
#ifndef REDOUBT_STORE_GAME_LIST_H
#define REDOUBT_STORE_GAME_LIST_H

#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/lines.h"
#include "core/state/board.h"
#include "model/summary.h"
#include "store/store.h"

struct game_list_entry {
    struct summary summary; /* only `game` and `played_seconds` if the file was put there by hand */
    int64_t size_bytes;
    int64_t modified_ns;
};

/* Zeroed, it is empty. */
struct game_list {
    struct game_list_entry *entries;
    int32_t count;
};

/* Replaces the list's entries, newest first. A missing folder is an empty list. */
bool game_list_read(const struct store *store, enum store_list which, struct game_list *list,
                    struct error *error);
void game_list_free(struct game_list *list);

/*
 * A host records a match without a summary. This gives each such entry what its replay tells
 * without being played, and the outcome "unfinished" or "ended".
 */
void game_list_describe_matches(const struct store *store, struct game_list *replays);

/* Whether a kiosk's tables show that game as one of its player's bests. */
bool game_list_is_best(const struct store *store, const char *game);

/*
 * Writes `summary->game`, then meets the quota by evicting keyframes, and then old replays: never a
 * save or a best. Keyframes also give way to a game that the disk has no room for.
 */
bool game_list_write(const struct store *store, enum store_list which,
                     const struct summary *summary, const struct buffer *recording,
                     struct error *error);

bool game_list_remove(const struct store *store, enum store_list which, const char *game,
                      struct error *error);

void game_list_keyframes_path(char out[FILE_PATH_BYTES], const char *replay_path);

/* Whether the quota holds so many more bytes, beside all the games and their keyframes. */
bool game_list_has_room(const struct store *store, int64_t bytes);

/* Fails if saves alone fill the quota, so that no further game may begin. */
bool game_list_check_room(const struct store *store, struct error *error);

/* What a save can be to a file of the user's. */
enum save_relation {
    SAVE_SAME_FILE,
    SAVE_COPY,
    SAVE_LATER, /* it holds the same game, and more commands */
};

/*
 * Each fills `saved` if the store, which may be NULL, has such a save: one so related to a file; or
 * the scored attempt at the daily of a day such as 20310704.
 */
bool game_list_find_save(const struct store *store, enum save_relation relation,
                         struct source source, struct summary *saved);
bool game_list_find_attempt(const struct store *store, int32_t day, struct summary *saved);

/* Fills what the board shows. The names, the achievements and how it was played are left. */
void game_summarize(struct summary *summary, const struct board *board);

/* The part that needs no board, for a match that was only watched. */
void game_summarize_setup(struct summary *summary, const struct setup *setup,
                          const struct content *content);

#endif
