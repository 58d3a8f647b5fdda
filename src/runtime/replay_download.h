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
    char game[SUMMARY_NAME_BYTES]; /* the first match's name there; made up if this is empty */
    const struct note_list *notes; /* borrowed; the client's own, to be put in; or NULL */

    enum replay_download_state state; /* of the current match */
    struct error message; /* a sentence for the player; empty until the match has finished */

    int32_t rematch_count;
    struct error earlier_loss; /* why `file` lacks an earlier match; or empty */
    char first_path[FILE_PATH_BYTES];
};

static inline bool replay_download_is_wanted(const struct replay_download *download)
{
    return download->file != NULL || download->store != NULL;
}

/* Call it whenever the client is read. It writes the replay, once, when that has arrived. */
void replay_download_update(struct replay_download *download, const struct client *client);

/*
 * Call it, on the main thread, before client_enter_rematch(). A rematch's names get a number, as
 * the host's do: `file` is opened anew, and is NULL if that fails or it was a stream.
 */
void replay_download_next(struct replay_download *download);

#endif
