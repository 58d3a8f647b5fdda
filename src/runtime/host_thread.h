/*
 * Runs a host, one match at a time, on a simulation thread that is fed by the network thread, and
 * keeps each match on disk as it goes.
 */
#ifndef REDOUBT_RUNTIME_HOST_THREAD_H
#define REDOUBT_RUNTIME_HOST_THREAD_H

#include "net/host/host.h"
#include "runtime/autosave.h"
#include "runtime/resume_file.h"
#include "sys/network_thread.h"

/* All is borrowed. */
struct host_thread_options {
    struct network_thread *network; /* with HOST_MAX_CONNECTIONS connections */
    const struct host_settings *settings;
    const struct host_game *games; /* as those of `struct host_options` */
    int32_t game_count;

    /*
     * Gets the recording of each match, if it is open when that is run. A regular file grows as the
     * match goes, and can be resumed. A stream gets it at the end, and then there is no rematch.
     */
    struct user_file *replay;

    bool suspends;            /* a signal leaves a match to be resumed, if it can be */
    int32_t deserted_limit_s; /* closes a lobby that is empty for so long; 0 for never */
    bool threaded;            /* as the network thread is */

    /*
     * Called on the thread that runs the match. With threads it may wait for a slow reader, and
     * events are dropped if many wait unreported.
     */
    void (*report)(void *context, const struct host_event *event);
    void *context;
};

struct host_ending {
    struct host_result result;
    bool is_suspended;  /* stopped undecided, to be resumed */
    bool wants_rematch; /* call host_thread_rematch(), or close it */
    bool is_recorded;
    struct error unsaved; /* why it is not, though it should be; or empty */
};

struct host_thread;

/* It starts in a lobby; or with `saved`, unless that is NULL, whose match it takes over. */
struct host_thread *host_thread_open(const struct host_thread_options *options,
                                     struct saved_match *saved, struct error *error);

/* Hangs up on whoever is left. */
void host_thread_close(struct host_thread *thread);

/* Runs one match to its end, or until one of SIGNAL_ANY_STOP, which the caller must be catching. */
bool host_thread_run(struct host_thread *thread, struct host_ending *ending, struct error *error);

/* As host_rematch(). Open the next match's replay first. */
void host_thread_rematch(struct host_thread *thread, const struct host_game games[],
                         int32_t game_count);

#endif
