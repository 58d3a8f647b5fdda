/*
 * Where one player's games are kept:
 *
 *     saves/GAME.replay      games under way, each beside its summary, GAME.json
 *     replays/GAME.replay    finished ones, likewise
 *     scores.jsonl           in a kiosk this stands at the root, and all players share it
 */
#ifndef REDOUBT_STORE_STORE_H
#define REDOUBT_STORE_STORE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"
#include "model/summary.h"
#include "sys/file.h"

#define STORE_REPLAY_SUFFIX ".replay"

enum game_list_kind {
    STORE_SAVES,
    STORE_REPLAYS,
};

/* A plain value that holds nothing open. Folders are made when first written to. */
struct store {
    char root[FILE_PATH_BYTES];
    char folder[FILE_PATH_BYTES];    /* the player's own: the root, or players/NAME within it */
    char player[SUMMARY_NAME_BYTES]; /* empty outside a kiosk */
    int64_t quota_bytes;             /* for both shelves together; 0 for no limit */
};

/* $XDG_DATA_HOME/redoubt, or ~/.local/share/redoubt. */
bool store_for_user(struct store *store, struct error *error);

/* A kiosk's player. Any name that is safe to show gets a folder of its own inside the root. */
bool store_for_player(struct store *store, const char *root, const char *player,
                      int64_t quota_bytes, struct error *error);

void store_list_path(const struct store *store, enum game_list_kind list_kind,
                     char out[FILE_PATH_BYTES]);

/* False for a name that would lead out of the shelf, as one read from a file might. */
bool store_game_path(const struct store *store, enum game_list_kind list_kind, const char *game,
                     char out[FILE_PATH_BYTES], struct error *error);

#endif
