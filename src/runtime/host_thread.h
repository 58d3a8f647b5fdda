/* Runs a PvP host for one match, on a simulation thread that is fed by the network thread. */
#ifndef REDOUBT_RUNTIME_HOST_THREAD_H
#define REDOUBT_RUNTIME_HOST_THREAD_H

#include "net/host/host.h"
#include "runtime/autosave.h"
#include "sys/network_thread.h"

/* All is borrowed. */
struct host_thread_options {
    struct network_thread *network; /* with HOST_MAX_CONNECTIONS connections */
    struct autosave *autosave;      /* receives the recording; or NULL */
    int32_t deserted_limit_s;       /* closes a lobby that is empty for so long; 0 for never */
    bool threaded;                  /* as the network thread is */
};

/*
 * Runs one match to its end, or until one of SIGNAL_ANY_STOP, which the caller must be catching.
 * The options' `report` is called on the caller's thread. With threads it may wait for a slow
 * reader, and events are dropped if many wait unreported.
 */
bool host_thread_run(const struct host_thread_options *hosting, const struct host_options *options,
                     struct host_result *result, struct error *error);

#endif
