/* Writes the replay that the host sends to a client at the end of a match. */
#ifndef REDOUBT_RUNTIME_REPLAY_DOWNLOAD_H
#define REDOUBT_RUNTIME_REPLAY_DOWNLOAD_H

#include "net/client/client.h"
#include "store/user_file.h"

enum replay_download_state {
    REPLAY_DOWNLOAD_AWAITED,
    REPLAY_DOWNLOAD_KEPT,
    REPLAY_DOWNLOAD_LOST,
};

/* Zeroed, it is not wanted. */
struct replay_download {
    struct user_file *file;        /* borrowed and open; or NULL */
    const struct store *store;     /* borrowed; keeps it among its replays; or NULL */
    char game[SUMMARY_NAME_BYTES]; /* its name there, which is made up if this is empty */
    const struct note_list *notes; /* borrowed; the client's own, to be put in; or NULL */

    enum replay_download_state state;
    struct error message; /* a sentence for the player; empty until the match has finished */
};

static inline bool replay_download_is_wanted(const struct replay_download *download)
{
    return download->file != NULL || download->store != NULL;
}

/* Call it whenever the client is read. It writes the replay, once, when that has arrived. */
void replay_download_update(struct replay_download *download, const struct client *client);

#endif
