#include "sys/network_thread.h"

#include <stdlib.h>

#include "base/memory.h"
#include "sys/clock.h"
#include "sys/network_loop.h"

enum {
    SERVER_INPUT_BYTES = 8 * 1024,
    CLIENT_INPUT_BYTES = 64 * 1024,
    OUTPUT_BYTES = 48 * 1024,

    /* Closing a socket with unread input resets it, and the peer would lose our last bytes. */
    LINGER_MS = 500,
};

static void run(void *context)
{
    struct network_thread *network = context;
    monitor_enter(&network->monitor);
    while (network_loop_once(network, INT64_MAX)) {
    }
    monitor_leave(&network->monitor);
}

static struct network_thread *start(struct network_thread initial, struct error *error)
{
    if (!waker_open(&initial.waker, error)) {
        socket_close(&initial.listener);
        return NULL;
    }
    struct network_thread *network = memory_duplicate(&initial, 1, sizeof initial);
    monitor_init(&network->monitor);
    MEMORY_NEW(network->connections, initial.connection_count);
    MEMORY_NEW(network->polls, initial.connection_count + POLL_FIRST_CONNECTION);
    MEMORY_NEW(network->polled_connections, initial.connection_count + POLL_FIRST_CONNECTION);
    for (int32_t i = 0; i < initial.connection_count; i++) {
        network->connections[i].socket = SOCKET_NONE;
    }
    if (initial.threaded && !thread_start(&network->thread, "net", run, network, error)) {
        network_thread_close(network);
        return NULL;
    }
    return network;
}

struct network_thread *network_thread_listen(int listener, int32_t connection_count, bool threaded,
                                             struct error *error)
{
    return start((struct network_thread){.threaded = threaded,
                                         .listener = listener,
                                         .connection_count = connection_count,
                                         .input_bytes = SERVER_INPUT_BYTES},
                 error);
}

struct network_thread *network_thread_new_client(const struct address *address,
                                                 struct tunnel *tunnel, bool threaded,
                                                 struct error *error)
{
    return start((struct network_thread){.threaded = threaded,
                                         .listener = SOCKET_NONE,
                                         .address = *address,
                                         .tunnel = tunnel,
                                         .connection_count = 1,
                                         .span = 1,
                                         .input_bytes = CLIENT_INPUT_BYTES},
                 error);
}

void network_thread_close(struct network_thread *network)
{
    if (network == NULL) {
        return;
    }
    monitor_enter(&network->monitor);
    network->is_closing = true;
    monitor_leave(&network->monitor);
    if (network->threaded) {
        waker_wake(&network->waker);
        thread_join(&network->thread);
    } else {
        run(network);
    }

    for (int32_t i = 0; i < network->connection_count; i++) {
        connection_free(&network->connections[i]);
    }
    socket_close(&network->listener);
    connector_free(&network->connector);
    waker_close(&network->waker);
    monitor_free(&network->monitor);
    free(network->connections);
    free(network->polls);
    free(network->polled_connections);
    free(network);
}

void network_thread_connect(struct network_thread *network)
{
    monitor_enter(&network->monitor);
    struct connection *connection = &network->connections[0];
    buffer_free(&connection->in);
    buffer_free(&connection->out);
    *connection = (struct connection){.phase = CONNECTION_REQUESTED, .socket = connection->socket};
    network->has_work = true;
    monitor_leave(&network->monitor);
}

int32_t network_thread_span(struct network_thread *network)
{
    monitor_enter(&network->monitor);
    int32_t span = network->span;
    monitor_leave(&network->monitor);
    return span;
}

void network_thread_receive(struct network_thread *network, int32_t number, struct buffer *in,
                            struct connection_events *events)
{
    monitor_enter(&network->monitor);
    struct connection *connection = &network->connections[number];
    *events = connection->events;
    connection->events.has_opened = false;
    if (connection->phase != CONNECTION_LINGERING && connection->in.length > 0) {
        network->has_work |= connection->in.length == network->input_bytes;
        buffer_append(in, connection->in.bytes, connection->in.length);
        buffer_truncate(&connection->in, 0);
    }
    if (connection->phase == CONNECTION_ENDED) {
        connection_free(connection);
        network->has_work = true;
    }
    monitor_leave(&network->monitor);
}

void network_thread_send(struct network_thread *network, int32_t number, struct buffer *out)
{
    if (out->length == 0) {
        return;
    }
    monitor_enter(&network->monitor);
    struct connection *connection = &network->connections[number];
    size_t room_bytes = OUTPUT_BYTES - connection->out.length;
    size_t count = out->length < room_bytes ? out->length : room_bytes;
    if (count > 0 && connection->phase != CONNECTION_FREE &&
        connection->phase != CONNECTION_LINGERING) {
        buffer_append(&connection->out, out->bytes, count);
        buffer_consume(out, count);
        connection_trim_output(out);
        network->has_work = true;
    }
    monitor_leave(&network->monitor);
}

void network_thread_disconnect(struct network_thread *network, int32_t number)
{
    monitor_enter(&network->monitor);
    struct connection *connection = &network->connections[number];
    if (connection->phase != CONNECTION_FREE) {
        connection->close_by_ms =
            connection->phase == CONNECTION_OPEN ? clock_now_ms() + LINGER_MS : 0;
        connection->phase = CONNECTION_LINGERING;
        connection->events = (struct connection_events){0};
        buffer_truncate(&connection->in, 0);
        network->has_work = true;
    }
    monitor_leave(&network->monitor);
}

void network_thread_flush(struct network_thread *network)
{
    monitor_enter(&network->monitor);
    bool has_work = network->has_work;
    network->has_work = false;
    if (has_work && !network->threaded) {
        network_loop_once(network, 0);
    }
    monitor_leave(&network->monitor);
    if (has_work && network->threaded) {
        waker_wake(&network->waker);
    }
}

void network_thread_wait(struct network_thread *network, int64_t deadline_ms)
{
    int64_t deadline_ns = deadline_ms < THREAD_FOREVER / CLOCK_NS_PER_MS
                              ? deadline_ms * CLOCK_NS_PER_MS
                              : THREAD_FOREVER;
    monitor_enter(&network->monitor);
    if (network->threaded) {
        while (!network->has_events && monitor_wait(&network->monitor, deadline_ns)) {
        }
    } else {
        do {
            network_loop_once(network, deadline_ms);
        } while (!network->has_events && clock_now_ms() < deadline_ms);
    }
    network->has_events = false;
    monitor_leave(&network->monitor);
}

void network_thread_interrupt(struct network_thread *network)
{
    monitor_enter(&network->monitor);
    network->has_events = true;
    monitor_notify(&network->monitor);
    monitor_leave(&network->monitor);
}

struct poll_target network_thread_poll_target(const struct network_thread *network)
{
    const struct connection *connection = &network->connections[0];
    bool is_open = connection->phase == CONNECTION_OPEN;
    bool is_quiet =
        connection->phase == CONNECTION_FREE || (is_open && connection->out.length == 0);
    return (struct poll_target){
        .descriptor = is_open ? connection->socket : SOCKET_NONE,
        .deadline_ms = network->has_events ? 0
                       : is_quiet          ? INT64_MAX
                                           : clock_now_ms() + RECHECK_MS,
    };
}
