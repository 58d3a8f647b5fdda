/*
 * The network thread. It owns every socket, and moves bytes between each numbered connection and
 * its two small buffers, so that the owner never waits for a peer. The buffers give back-pressure:
 * a socket is not read while its input is full, and no output is accepted while its output is full.
 *
 * Unless it is `threaded` there is no such thread: bytes then move within network_thread_flush()
 * and network_thread_wait(), and looking up a name blocks the owner.
 *
 * One thread, the owner, makes all these calls but network_thread_interrupt().
 */
#ifndef REDOUBT_SYS_NETWORK_THREAD_H
#define REDOUBT_SYS_NETWORK_THREAD_H

#include "sys/connection_events.h"
#include "sys/tunnel.h"

struct network_thread;

/* Takes over a listening socket, even if it fails, and accepts clients onto free connections. */
struct network_thread *network_thread_listen(int listener, int32_t connection_count, bool threaded,
                                             struct error *error);

/*
 * Has one connection, number 0, which network_thread_connect() connects to `address`; or through
 * `tunnel`, which it borrows, unless that is NULL.
 */
struct network_thread *network_thread_new_client(const struct address *address,
                                                 struct tunnel *tunnel, bool threaded,
                                                 struct error *error);

/* Gives lingering connections a moment to send their last bytes. NULL is allowed. */
void network_thread_close(struct network_thread *network);

/* Empties connection 0 and connects it afresh. Output may be queued at once. */
void network_thread_connect(struct network_thread *network);

/* No connection of this number or a higher one has ever been used. */
int32_t network_thread_span(struct network_thread *network);

/* Appends the bytes that have arrived to `in`. */
void network_thread_receive(struct network_thread *network, int32_t number, struct buffer *in,
                            struct connection_events *events);

/* Takes as much from the front of `out` as there is room for. */
void network_thread_send(struct network_thread *network, int32_t number, struct buffer *out);

/* Closes a connection once its queued output is sent. It reports no more events. */
void network_thread_disconnect(struct network_thread *network, int32_t number);

/* Has the thread act on the calls above: each connection's new output goes in one write. */
void network_thread_flush(struct network_thread *network);

/*
 * Sleeps until a connection has input or an event, an interruption, or `deadline_ms` on
 * clock_now_ms(). With no thread, a signal that waits for signals_take() ends it too.
 */
void network_thread_wait(struct network_thread *network, int64_t deadline_ms);
void network_thread_interrupt(struct network_thread *network);

/* What to wait for in some other poll(): a descriptor to be readable, or a deadline to pass. */
struct poll_target {
    int descriptor;      /* or negative */
    int64_t deadline_ms; /* or INT64_MAX */
};

/* For a client with no thread: when network_thread_wait() will next have work. */
struct poll_target network_thread_poll_target(const struct network_thread *network);

#endif
