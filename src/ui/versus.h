/* A PvP match on the terminal, from calling the host to leaving its result. */
#ifndef REDOUBT_UI_VERSUS_H
#define REDOUBT_UI_VERSUS_H

#include "runtime/client_thread.h"
#include "runtime/replay_download.h"
#include "ui/ui.h"

struct versus_plan {
    struct client_thread_options options; /* of these, only the address and the client's are read */
    struct replay_download *download;     /* borrowed; it is given the player's store */
    bool is_open_here;                    /* the host is on this machine, and others may join it */
};

/* Leaves the last news in `status`; false if the host could not be joined or was lost. */
bool versus_run(const struct app *app, const struct versus_plan *plan, struct client_status *status,
                struct error *error);

#endif
