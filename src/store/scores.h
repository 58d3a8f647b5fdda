/* The table of scores, which any number of games may add to at once. */
#ifndef REDOUBT_STORE_SCORES_H
#define REDOUBT_STORE_SCORES_H

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"
#include "model/summary.h"
#include "store/store.h"

enum {
    /* Past this many, the lowest is dropped. */
    SCORES_LIMIT = 5000,
};

/* Zeroed, it is empty. */
struct score_list {
    struct summary *scores;
    int32_t count;
    int32_t capacity;
};

/* A line that cannot be read is kept as it is: it may be a later version's. */
bool scores_add(const struct store *store, const struct summary *summary, struct error *error);

/*
 * Replaces the list's scores, best first, and earliest first among equals. If it fails on a damaged
 * line, which `error` names, the list still holds all the others.
 */
bool scores_list(const struct store *store, struct score_list *list, struct error *error);
void score_list_free(struct score_list *list);

/* Where a score's replay is, in whichever player's folder. Fails if it is gone. */
bool scores_replay_path(const struct store *store, const struct summary *score,
                        char out[FILE_PATH_BYTES], struct error *error);

#endif
