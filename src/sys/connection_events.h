/* What the network thread tells its owner of a connection. */
#ifndef REDOUBT_SYS_CONNECTION_EVENTS_H
#define REDOUBT_SYS_CONNECTION_EVENTS_H

#include "sys/socket.h"

enum {
    CONNECTION_CAUSE_BYTES = 400,
};

/* What happened since the last network_thread_receive(). It may have both opened and ended. */
struct connection_events {
    bool has_opened;     /* a client was accepted on it */
    bool has_ended;      /* it is free again */
    bool was_refused;    /* it ended because nothing listens there */
    bool has_ssh_failed; /* it ended with an error of ssh's own */
    char cause[CONNECTION_CAUSE_BYTES];
    char peer[SOCKET_PEER_BYTES]; /* where the client calls from, if it has opened */
};

#endif
