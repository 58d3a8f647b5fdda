/*
 * The network thread. It owns every socket and moves bytes between them and small buffers, one
 * pair a numbered circuit, so that its owner never waits for a peer. A circuit whose input is not
 * taken stops being read, and one whose output is not read stops taking more.
 *
 * Unless it is `threaded` there is no such thread: bytes then move within switchboard_flush() and
 * switchboard_wait(), and looking up a name holds up the owner.
 *
 * One thread, the owner, makes all these calls but switchboard_interrupt().
 */
#ifndef REDOUBT_SYS_NETWORK_THREAD_H
#define REDOUBT_SYS_NETWORK_THREAD_H

#include "sys/socket.h"

enum {
    CIRCUIT_CAUSE_BYTES = 400,
};

/* A circuit may open, bring bytes and end, all in one piece of news. */
struct circuit_news {
    bool has_opened;  /* a caller was accepted on it */
    bool has_ended;   /* it is free again */
    bool was_refused; /* it ended because nothing listens there */
    char cause[CIRCUIT_CAUSE_BYTES];
};

struct switchboard;

/* Takes over a listening socket, even if it fails, and accepts callers onto free circuits. */
struct switchboard *switchboard_answer(int listener, int32_t circuit_count, bool threaded,
                                       struct error *error);

/* Has one circuit, number 0, which switchboard_dial() connects to `address`. */
struct switchboard *switchboard_call(const struct address *address, bool threaded,
                                     struct error *error);

/* Gives circuits that were hung up a moment to send their last bytes. NULL is allowed. */
void switchboard_close(struct switchboard *switchboard);

/* Drops what circuit 0 holds and connects it afresh. It takes output at once. */
void switchboard_dial(struct switchboard *switchboard);

/* Appends what has come to `in`. */
void switchboard_receive(struct switchboard *switchboard, int32_t circuit, struct buffer *in,
                         struct circuit_news *news);

/* Takes as much from the front of `out` as there is room for. */
void switchboard_send(struct switchboard *switchboard, int32_t circuit, struct buffer *out);

/* Ends a circuit after what it has taken. It brings no more news. */
void switchboard_hang_up(struct switchboard *switchboard, int32_t circuit);

/* Has the thread act on the calls above: each circuit's new output goes in one write. */
void switchboard_flush(struct switchboard *switchboard);

/*
 * Sleeps until there is news, an interruption, or `deadline_ms` on clock_now_ms(). With no thread,
 * a signal that waits for signals_take() ends it too.
 */
void switchboard_wait(struct switchboard *switchboard, int64_t deadline_ms);
void switchboard_interrupt(struct switchboard *switchboard);

/* What to wait for in some other poll(): a descriptor to be readable, or a deadline to pass. */
struct switchboard_outlook {
    int descriptor;      /* or negative */
    int64_t deadline_ms; /* or INT64_MAX */
};

/* For one that dials and has no thread: when switchboard_wait() will next have work. */
struct switchboard_outlook switchboard_outlook(const struct switchboard *switchboard);

#endif
