/* The games on a store's two shelves: listing, writing, removing, and keeping within the quota. */
#ifndef REDOUBT_STORE_GAME_LIST_H
#define REDOUBT_STORE_GAME_LIST_H

#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/error.h"
#include "model/summary.h"
#include "store/store.h"

struct shelf_entry {
    struct summary summary; /* only `game` and `played_seconds` if the file was put there by hand */
    int64_t size_bytes;
    int64_t modified_ns;
};

/* Zeroed, it is empty. */
struct shelf_list {
    struct shelf_entry *entries;
    int32_t count;
};

/* Replaces the list's entries, newest first. A shelf that was never written to is empty. */
bool shelf_list(const struct store *store, enum store_shelf shelf, struct shelf_list *list,
                struct error *error);
void shelf_list_free(struct shelf_list *list);

/* Writes `summary->game`, then evicts old finished replays, but never a save, to meet the quota. */
bool shelf_write(const struct store *store, enum store_shelf shelf, const struct summary *summary,
                 const struct buffer *recording, struct error *error);

bool shelf_remove(const struct store *store, enum store_shelf shelf, const char *game,
                  struct error *error);

/* Fails if saves alone fill the quota, so that no further game may begin. */
bool shelf_check_room(const struct store *store, struct error *error);

#endif
