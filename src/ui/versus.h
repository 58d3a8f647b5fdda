/* A match and its rematches on the terminal, from connecting to the host to leaving. */
#ifndef REDOUBT_UI_VERSUS_H
#define REDOUBT_UI_VERSUS_H

#include "runtime/client_thread.h"
#include "runtime/replay_download.h"
#include "ui/ui.h"

struct versus_options {
    struct client_thread_options options; /* only `address`, `tunnel` and `client` are read */
    struct replay_download *download;     /* borrowed; it is given the player's store */
    bool is_public_host;                  /* the host is on this machine, and others may join it */
};

/*
 * Gives the client's final status; or if the player leaves the lobby of a rematch, that of the
 * match before. False if the host could not be joined or was lost.
 */
bool versus_run(const struct app *app, const struct versus_options *versus,
                struct client_status *status, struct error *error);

#endif
