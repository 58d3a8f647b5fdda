/*
 * Runs a server on a simulation thread that is fed by the network thread, while the caller's thread
 * prints its log. Both `redoubt server` and `redoubt host` are this loop, with their own two steps.
 */
#ifndef REDOUBT_RUNTIME_SERVER_SERVER_LOOP_H
#define REDOUBT_RUNTIME_SERVER_SERVER_LOOP_H

#include "net/server/server.h"
#include "runtime/server/hosted_room.h"
#include "sys/network_thread.h"
#include "sys/queue.h"

struct log_entry {
    int64_t wall_seconds;
    struct server_event event;
    struct host_ending ending; /* for SERVER_FINISHED */
};

/* The owner fills the first part. It must not move while it is open. */
struct server_loop {
    struct network_thread *network;
    struct server *server;
    bool threaded;          /* as the network thread is */
    bool wakes_each_second; /* even when the server has no deadline */

    /* On the simulation thread, before and after each update. It ends when the second is false. */
    void (*before_update)(void *context, int64_t now_ms);
    bool (*after_update)(void *context, int64_t now_ms);
    void *context;

    /* On the caller's thread. With threads it may wait for a slow reader, and no tick does. */
    void (*print)(void *context, const struct log_entry *entry);
    void *print_context;

    struct queue entries;
    int32_t dropped_count; /* for which the queue had no room, since that was last said */
    struct waker waker;
    bool is_simulating;
    _Atomic bool is_over;
};

bool server_loop_open(struct server_loop *loop, struct error *error);

/* Stops the server, which has no rooms left, and hangs up on everybody. It frees neither. */
void server_loop_close(struct server_loop *loop);

/* One of SIGNAL_ANY_STOP, which the caller must be catching, wakes it. It can be run again. */
bool server_loop_run(struct server_loop *loop, struct error *error);

/* Only on the simulation thread while that runs. `ending` is NULL but for SERVER_FINISHED. */
void server_loop_log(struct server_loop *loop, const struct server_event *event,
                     const struct host_ending *ending);

/* An event that has only a text. `room` may be empty. */
PRINTF_LIKE(4, 5)
void server_loop_note(struct server_loop *loop, enum server_event_kind kind, const char *room,
                      const char *format, ...);

#endif
