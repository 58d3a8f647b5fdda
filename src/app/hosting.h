/* A host at work: its network thread, and a simulation thread that runs one match at a time. */
#ifndef REDOUBT_APP_HOSTING_H
#define REDOUBT_APP_HOSTING_H

#include "net/host.h"
#include "sys/switchboard.h"

/* Hands the host what has arrived, advances it, and hands back its output. */
void hosting_beat(struct host *host, struct switchboard *switchboard, int64_t now_ms);

struct hosting {
    struct switchboard *switchboard; /* with HOST_MAX_LINKS circuits */
    int32_t deserted_limit_s;        /* closes a lobby that is empty for so long; 0 for never */

    /* These run on the caller's thread, so they may wait for a slow reader or a slow disk. */
    void (*report)(void *context, const struct host_event *event);
    void (*keep)(void *context, const struct match *match); /* as soon as it has ended */
    void *context;
};

/*
 * Runs one match to its end, or until one of SIGNAL_ANY_STOP, which the caller must be catching.
 * The options' `report` and `context` are not used. Events are dropped if many wait unreported.
 */
bool hosting_run(const struct hosting *hosting, const struct host_options *options,
                 struct host_result *result, struct error *error);

#endif
