#include "sys/network_thread.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "sys/clock.h"
#include "sys/signals.h"
#include "sys/thread.h"

enum {
    SERVER_INPUT_BYTES = 8 * 1024,
    CLIENT_INPUT_BYTES = 64 * 1024,
    OUTPUT_BYTES = 48 * 1024,

    /* Closing a socket with unread input resets it, and the peer would lose our last bytes. */
    LINGER_MS = 500,

    /* With no descriptor left accept() fails, yet the listener is readable: poll() would spin. */
    EXHAUSTED_PAUSE_MS = 20,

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
    struct connection *connections;
    size_t input_bytes;

    /* The thread's alone. */
    int listener;
    int64_t listen_from_ms;
    struct address address;
    struct connector connector;
    struct tunnel *tunnel;
    struct pollfd *polls;
    int32_t *polled_connections;
};

static void free_connection(struct connection *connection)
{
    socket_close(&connection->socket);
    buffer_free(&connection->in);
    buffer_free(&connection->out);
    *connection = (struct connection){.socket = SOCKET_NONE};
}

static void end_connection(struct network_thread *network, struct connection *connection,
                           const char *cause)
{
    if (connection->phase == CONNECTION_LINGERING) {
        free_connection(connection);
        return;
    }
    socket_close(&connection->socket);
    connection->phase = CONNECTION_ENDED;
    connection->events.has_ended = true;
    text_copy(connection->events.cause, sizeof connection->events.cause, cause);
    network->has_events = true;
}

static void try_next_address(struct network_thread *network, struct connection *connection)
{
    socket_close(&connection->socket);
    connection->socket = connector_try(&network->connector);
    connection->phase = CONNECTION_CONNECTING;
    if (connection->socket == SOCKET_NONE) {
        connection->events.was_refused = network->connector.last_errno == ECONNREFUSED;
        end_connection(network, connection, strerror(network->connector.last_errno));
    }
}

static void start_connecting(struct network_thread *network, struct connection *connection)
{
    struct error error;
    struct tunnel *tunnel = network->tunnel;
    socket_close(&connection->socket);
    monitor_leave(&network->monitor);
    int socket = tunnel != NULL ? tunnel_connect(tunnel, &error) : SOCKET_NONE;
    bool is_found =
        tunnel == NULL && connector_start(&network->connector, &network->address, &error);
    monitor_enter(&network->monitor);
    connection->socket = socket;
    if (connection->phase != CONNECTION_REQUESTED) {
        return;
    }
    if (socket != SOCKET_NONE) {
        connection->phase = CONNECTION_OPEN;
    } else if (is_found) {
        try_next_address(network, connection);
    } else {
        end_connection(network, connection, error.text);
    }
}

/* A free connection, or else one that only lingers. */
static struct connection *find_free_connection(struct network_thread *network)
{
    struct connection *lingering = NULL;
    for (int32_t i = 0; i < network->connection_count; i++) {
        struct connection *connection = &network->connections[i];
        if (connection->phase == CONNECTION_FREE) {
            return connection;
        }
        lingering = connection->phase == CONNECTION_LINGERING && connection->is_output_shut
                        ? connection
                        : lingering;
    }
    return lingering;
}

static void accept_clients(struct network_thread *network)
{
    for (struct connection *connection; (connection = find_free_connection(network)) != NULL;) {
        bool is_exhausted;
        int socket = socket_accept(network->listener, &is_exhausted);
        if (socket == SOCKET_NONE) {
            network->listen_from_ms = is_exhausted ? clock_now_ms() + EXHAUSTED_PAUSE_MS : 0;
            return;
        }
        free_connection(connection);
        connection->phase = CONNECTION_OPEN;
        connection->socket = socket;
        connection->events.has_opened = true;
        network->has_events = true;
    }
}

static void receive(struct network_thread *network, struct connection *connection,
                    size_t limit_bytes)
{
    struct error cause;
    if (socket_receive(connection->socket, &connection->in, limit_bytes)) {
        if (network->tunnel != NULL) {
            tunnel_forget_messages(network->tunnel);
        }
    } else if (network->tunnel != NULL) {
        enum tunnel_end end = tunnel_explain_end(network->tunnel, &cause);
        connection->events.was_refused = end == TUNNEL_REFUSED;
        connection->events.has_ssh_failed = end == TUNNEL_SSH_FAILED;
        end_connection(network, connection, cause.text);
    } else {
        end_connection(network, connection,
                       errno == 0 ? "the connection was closed" : strerror(errno));
    }
    network->has_events = true;
}

static void handle_ready(struct network_thread *network, struct connection *connection, int ready)
{
    if (connection->phase == CONNECTION_CONNECTING) {
        if (!connector_succeeded(&network->connector, connection->socket)) {
            try_next_address(network, connection);
            return;
        }
        connection->phase = CONNECTION_OPEN;
    }
    if (connection->phase != CONNECTION_OPEN && connection->phase != CONNECTION_LINGERING) {
        return;
    }

    /* A failed write does not end the connection: the peer's last bytes may still be unread. */
    if (ready & POLLOUT && connection->out.length > 0 &&
        !socket_send(connection->socket, &connection->out)) {
        buffer_truncate(&connection->out, 0);
    }
    if (connection->phase == CONNECTION_LINGERING) {
        buffer_truncate(&connection->in, 0);
    }
    size_t room_bytes = network->input_bytes - connection->in.length;
    if (ready & ~POLLOUT && room_bytes > 0) {
        receive(network, connection, room_bytes);
    }
}

/* Starts a requested connection or winds down a lingering one. Returns the events to poll for. */
static short prepare_for_poll(struct network_thread *network, struct connection *connection,
                              int64_t now_ms)
{
    if (connection->phase == CONNECTION_REQUESTED) {
        start_connecting(network, connection);
    }
    if (connection->phase == CONNECTION_LINGERING) {
        if (now_ms >= connection->close_by_ms || connection->socket == SOCKET_NONE) {
            free_connection(connection);
        } else if (connection->out.length == 0 && !connection->is_output_shut) {
            socket_shut_down_output(connection->socket);
            connection->is_output_shut = true;
        }
    }
    if (connection->socket == SOCKET_NONE) {
        return 0;
    }
    bool has_room = connection->in.length < network->input_bytes;
    bool has_output = connection->out.length > 0 || connection->phase == CONNECTION_CONNECTING;
    return (short)((has_room ? POLLIN : 0) | (has_output ? POLLOUT : 0));
}

/* Only sockets in use are listed: poll() refuses more entries than the limit on descriptors. */
static int32_t list_polls(struct network_thread *network, bool *is_lingering)
{
    int64_t now_ms = clock_now_ms();
    int32_t count = POLL_FIRST_CONNECTION;
    *is_lingering = false;
    for (int32_t i = 0; i < network->connection_count; i++) {
        struct connection *connection = &network->connections[i];
        short interest = prepare_for_poll(network, connection, now_ms);
        *is_lingering |= connection->phase == CONNECTION_LINGERING;
        if (interest != 0) {
            network->polled_connections[count] = i;
            network->polls[count++] = (struct pollfd){connection->socket, interest, 0};
        }
    }
    bool listens = !network->is_closing && now_ms >= network->listen_from_ms &&
                   find_free_connection(network) != NULL;
    int waker = network->threaded     ? network->waker.read_descriptor
                : network->is_closing ? SOCKET_NONE
                                      : signals_descriptor();
    network->polls[POLL_WAKER] = (struct pollfd){waker, POLLIN, 0};
    network->polls[POLL_LISTENER] =
        (struct pollfd){listens ? network->listener : SOCKET_NONE, POLLIN, 0};
    return count;
}

/* Sleeps in poll(), outside the monitor. With no thread, a signal counts as an event. */
static void await_sockets(struct network_thread *network, int32_t count, int64_t deadline_ms)
{
    monitor_leave(&network->monitor);
    poll(network->polls, (nfds_t)count, clock_timeout_ms(deadline_ms));
    bool is_woken = network->polls[POLL_WAKER].revents != 0;
    if (is_woken && network->threaded) {
        waker_clear(&network->waker);
    }
    monitor_enter(&network->monitor);
    network->has_events |= is_woken && !network->threaded;
}

/* One round of the event loop. False if the thread is closing and has nothing left to do. */
static bool poll_once(struct network_thread *network, int64_t deadline_ms)
{
    bool is_lingering;
    int32_t count = list_polls(network, &is_lingering);
    if (network->is_closing && !is_lingering) {
        return false;
    }
    if (network->has_events) {
        monitor_notify(&network->monitor);
        deadline_ms = network->threaded || network->is_closing ? deadline_ms : 0;
    }
    int64_t recheck_ms = clock_now_ms() + RECHECK_MS;
    bool is_timed = is_lingering || network->listen_from_ms != 0;
    await_sockets(network, count, is_timed && recheck_ms < deadline_ms ? recheck_ms : deadline_ms);

    const struct pollfd *polls = network->polls;
    for (int32_t i = POLL_FIRST_CONNECTION; i < count; i++) {
        if (polls[i].revents != 0) {
            handle_ready(network, &network->connections[network->polled_connections[i]],
                         polls[i].revents);
        }
    }
    if (polls[POLL_LISTENER].revents != 0) {
        accept_clients(network);
    } else if (polls[POLL_LISTENER].fd != SOCKET_NONE) {
        network->listen_from_ms = 0;
    }
    return true;
}

static void run(void *context)
{
    struct network_thread *network = context;
    monitor_enter(&network->monitor);
    while (poll_once(network, INT64_MAX)) {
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
        free_connection(&network->connections[i]);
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
        free_connection(connection);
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
        poll_once(network, 0);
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
            poll_once(network, deadline_ms);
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
