/* The event loop of a network thread, and the state that it shares with network_thread.c alone. */
#ifndef REDOUBT_SYS_NETWORK_LOOP_H
#define REDOUBT_SYS_NETWORK_LOOP_H

#include <poll.h>

#include "sys/connection_events.h"
#include "sys/thread.h"
#include "sys/tunnel.h"

enum {
    /* How often to check on what poll() will not report, such as the end of a linger or pause. */
    RECHECK_MS = 20,

    POLL_WAKER = 0,
    POLL_LISTENER,
    POLL_FIRST_CONNECTION,
};

enum connection_phase {
    CONNECTION_FREE,
    CONNECTION_REQUESTED, /* by network_thread_connect() */
    CONNECTION_CONNECTING,
    CONNECTION_OPEN,
    CONNECTION_ENDED,     /* by the peer or an error; the owner has yet to be told */
    CONNECTION_LINGERING, /* disconnected by the owner, and sending its last output */
};

struct connection {
    enum connection_phase phase;
    int socket; /* only the thread closes it, since it may be in poll() */
    bool is_output_shut;
    int64_t close_by_ms;
    struct buffer in;
    struct buffer out;
    struct connection_events events;
};

/* The monitor guards all that both threads change. Nothing that can block is called within it. */
struct network_thread {
    bool threaded;
    struct thread thread;
    struct monitor monitor;
    struct waker waker;
    bool has_events;
    bool has_work;
    bool is_closing;
    int32_t connection_count;
    int32_t span;
    struct connection *connections;
    size_t input_bytes;

    /* The thread's alone. */
    int listener;
    int64_t listen_from_ms;
    bool was_woken; /* by the owner, in the latest round: there may be output to send at once */
    struct address address;
    struct connector connector;
    struct tunnel *tunnel;
    struct pollfd *polls;
    int32_t *polled_connections;
};

/* Output that once held a whole game should not keep that memory for every connection. */
void connection_trim_output(struct buffer *out);

void connection_free(struct connection *connection);

/* One round, within the monitor. False if the thread is closing and has nothing left to do. */
bool network_loop_once(struct network_thread *network, int64_t deadline_ms);

#endif
