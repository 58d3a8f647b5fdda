/*
 * The network thread. It owns every socket and moves bytes between them and small buffers, one
 * pair a numbered connection, so that its owner never waits for a peer. A connection whose input is
 * not taken stops being read, and one whose output is not read stops taking more.
 *
 * Unless it is `threaded` there is no such thread: bytes then move within network_thread_flush()
 * and network_thread_wait(), and looking up a name holds up the owner.
 *
 * One thread, the owner, makes all these calls but network_thread_interrupt().
 */
#ifndef REDOUBT_SYS_NETWORK_THREAD_H
#define REDOUBT_SYS_NETWORK_THREAD_H

#include "sys/socket.h"

enum {
    CONNECTION_CAUSE_BYTES = 400,
};

/* A connection may open, bring bytes and end, all in one piece of news. */
struct connection_events {
    bool has_opened;  /* a caller was accepted on it */
    bool has_ended;   /* it is free again */
    bool was_refused; /* it ended because nothing listens there */
    char cause[CONNECTION_CAUSE_BYTES];
};

struct network_thread;

/* Takes over a listening socket, even if it fails, and accepts callers onto free connections. */
struct network_thread *network_thread_listen(int listener, int32_t connection_count, bool threaded,
                                             struct error *error);

/* Has one connection, number 0, which network_thread_connect() connects to `address`. */
struct network_thread *network_thread_new_client(const struct address *address, bool threaded,
                                                 struct error *error);

/* Gives connections that were hung up a moment to send their last bytes. NULL is allowed. */
void network_thread_close(struct network_thread *network);

/* Drops what connection 0 holds and connects it afresh. It takes output at once. */
void network_thread_connect(struct network_thread *network);

/* Appends what has come to `in`. */
void network_thread_receive(struct network_thread *network, int32_t connection, struct buffer *in,
                            struct connection_events *news);

/* Takes as much from the front of `out` as there is room for. */
void network_thread_send(struct network_thread *network, int32_t connection, struct buffer *out);

/* Ends a connection after what it has taken. It brings no more news. */
void network_thread_disconnect(struct network_thread *network, int32_t connection);

/* Has the thread act on the calls above: each connection's new output goes in one write. */
void network_thread_flush(struct network_thread *network);

/*
 * Sleeps until there is news, an interruption, or `deadline_ms` on clock_now_ms(). With no thread,
 * a signal that waits for signals_take() ends it too.
 */
void network_thread_wait(struct network_thread *network, int64_t deadline_ms);
void network_thread_interrupt(struct network_thread *network);

/* What to wait for in some other poll(): a descriptor to be readable, or a deadline to pass. */
struct poll_target {
    int descriptor;      /* or negative */
    int64_t deadline_ms; /* or INT64_MAX */
};

/* For one that dials and has no thread: when network_thread_wait() will next have work. */
struct poll_target network_thread_poll_target(const struct network_thread *network);

#endif
