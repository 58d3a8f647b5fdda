/* A client's own copy of the replay of its match: where that goes, and what became of it. */
#ifndef REDOUBT_RUNTIME_REPLAY_DOWNLOAD_H
#define REDOUBT_RUNTIME_REPLAY_DOWNLOAD_H

#include "net/client/client.h"
#include "store/store.h"

enum match_copy_fate {
    MATCH_COPY_AWAITED,
    MATCH_COPY_KEPT,
    MATCH_COPY_LOST,
};

/* Zeroed, it is not wanted. */
struct match_copy {
    const char *path;              /* borrowed; a file of the player's choosing, or NULL */
    const struct store *store;     /* borrowed; shelves it; or NULL */
    char game[SUMMARY_NAME_BYTES]; /* its name there, which is made up if this is empty */

    enum match_copy_fate fate;
    struct error news; /* a sentence for the player; empty until the match has finished */
};

static inline bool match_copy_is_wanted(const struct match_copy *copy)
{
    return copy->path != NULL || copy->store != NULL;
}

/* Call it with each look at the client. It writes the replay, once, when that has come. */
void match_copy_attend(struct match_copy *copy, const struct client *client);

#endif
