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
    CALLER_INPUT_BYTES = 8 * 1024,
    DIALLED_INPUT_BYTES = 64 * 1024,
    OUTPUT_BYTES = 48 * 1024,

    /* Closing a socket with unread input resets it, and the peer would lose our last words. */
    LINGER_MS = 500,

    /* The listener stays readable while descriptors are out, so it must be ignored for a while. */
    EXHAUSTED_PAUSE_MS = 20,

    /* How often it looks at what no descriptor will tell it of. */
    LOOK_GAP_MS = 20,

    POLL_WAKER = 0,
    POLL_LISTENER,
    POLL_FIRST_CONNECTION,
};

enum connection_state {
    CONNECTION_FREE,
    CONNECTION_WANTED, /* by network_thread_connect() */
    CONNECTION_CONNECTING,
    CONNECTION_OPEN,
    CONNECTION_ENDED,   /* and the owner has yet to hear */
    CONNECTION_LEAVING, /* the owner has hung up */
};

struct connection {
    enum connection_state state;
    int socket; /* only the thread closes it, since it may be in poll() */
    bool is_finished;
    int64_t leave_by_ms;
    struct buffer in;
    struct buffer out;
    struct connection_events news;
};

/* The monitor guards all that both threads change. Nothing that can block is called within it. */
struct network_thread {
    bool threaded;
    struct thread thread;
    struct monitor monitor;
    struct waker waker;
    bool has_news;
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
    if (connection->state == CONNECTION_LEAVING) {
        free_connection(connection);
        return;
    }
    socket_close(&connection->socket);
    connection->state = CONNECTION_ENDED;
    connection->news.has_ended = true;
    text_copy(connection->news.cause, sizeof connection->news.cause, cause);
    network->has_news = true;
}

static void try_next_way(struct network_thread *network, struct connection *connection)
{
    socket_close(&connection->socket);
    connection->socket = connector_try(&network->connector);
    connection->state = CONNECTION_CONNECTING;
    if (connection->socket == SOCKET_NONE) {
        connection->news.was_refused = network->connector.last_errno == ECONNREFUSED;
        end_connection(network, connection, strerror(network->connector.last_errno));
    }
}

static void start_call(struct network_thread *network, struct connection *connection)
{
    struct error error;
    monitor_leave(&network->monitor);
    bool is_found = connector_start(&network->connector, &network->address, &error);
    monitor_enter(&network->monitor);
    if (connection->state != CONNECTION_WANTED) {
        return;
    }
    if (is_found) {
        try_next_way(network, connection);
    } else {
        end_connection(network, connection, error.text);
    }
}

/* A free connection, or else one that only lingers. */
static struct connection *find_room(struct network_thread *network)
{
    struct connection *leaving = NULL;
    for (int32_t i = 0; i < network->connection_count; i++) {
        struct connection *connection = &network->connections[i];
        if (connection->state == CONNECTION_FREE) {
            return connection;
        }
        leaving = connection->state == CONNECTION_LEAVING && connection->is_finished ? connection
                                                                                     : leaving;
    }
    return leaving;
}

static void accept_callers(struct network_thread *network)
{
    for (struct connection *connection; (connection = find_room(network)) != NULL;) {
        bool is_exhausted;
        int socket = socket_accept(network->listener, &is_exhausted);
        if (socket == SOCKET_NONE) {
            network->listen_from_ms = is_exhausted ? clock_now_ms() + EXHAUSTED_PAUSE_MS : 0;
            return;
        }
        free_connection(connection);
        connection->state = CONNECTION_OPEN;
        connection->socket = socket;
        connection->news.has_opened = true;
        network->has_news = true;
    }
}

static void serve(struct network_thread *network, struct connection *connection, int ready)
{
    if (connection->state == CONNECTION_CONNECTING) {
        if (!connector_succeeded(&network->connector, connection->socket)) {
            try_next_way(network, connection);
            return;
        }
        connection->state = CONNECTION_OPEN;
    }
    if (connection->state != CONNECTION_OPEN && connection->state != CONNECTION_LEAVING) {
        return;
    }

    /* A failed write is not yet the end: the peer's last words may still wait to be read. */
    if (ready & POLLOUT && connection->out.length > 0 &&
        !socket_send(connection->socket, &connection->out)) {
        buffer_truncate(&connection->out, 0);
    }
    if (connection->state == CONNECTION_LEAVING) {
        buffer_truncate(&connection->in, 0);
    }
    size_t room_bytes = network->input_bytes - connection->in.length;
    if (ready & ~POLLOUT && room_bytes > 0) {
        if (!socket_receive(connection->socket, &connection->in, room_bytes)) {
            end_connection(network, connection,
                           errno == 0 ? "the connection was closed" : strerror(errno));
        }
        network->has_news = true;
    }
}

/* Does what needs no readiness, and returns the events to wait for. */
static short tend(struct network_thread *network, struct connection *connection, int64_t now_ms)
{
    if (connection->state == CONNECTION_WANTED) {
        start_call(network, connection);
    }
    if (connection->state == CONNECTION_LEAVING) {
        if (now_ms >= connection->leave_by_ms || connection->socket == SOCKET_NONE) {
            free_connection(connection);
        } else if (connection->out.length == 0 && !connection->is_finished) {
            socket_shut_down_output(connection->socket);
            connection->is_finished = true;
        }
    }
    if (connection->socket == SOCKET_NONE) {
        return 0;
    }
    bool has_room = connection->in.length < network->input_bytes;
    bool has_output = connection->out.length > 0 || connection->state == CONNECTION_CONNECTING;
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
        short events = tend(network, connection, now_ms);
        *is_lingering |= connection->state == CONNECTION_LEAVING;
        if (events != 0) {
            network->polled_connections[count] = i;
            network->polls[count++] = (struct pollfd){connection->socket, events, 0};
        }
    }
    bool listens =
        !network->is_closing && now_ms >= network->listen_from_ms && find_room(network) != NULL;
    int waker = network->threaded     ? network->waker.read_descriptor
                : network->is_closing ? SOCKET_NONE
                                      : signals_descriptor();
    network->polls[POLL_WAKER] = (struct pollfd){waker, POLLIN, 0};
    network->polls[POLL_LISTENER] =
        (struct pollfd){listens ? network->listener : SOCKET_NONE, POLLIN, 0};
    return count;
}

/* Sleeps in poll(), outside the monitor, and notes whether an owner with no thread was signalled.
 */
static void await_sockets(struct network_thread *network, int32_t count, int64_t deadline_ms)
{
    monitor_leave(&network->monitor);
    poll(network->polls, (nfds_t)count, clock_timeout_ms(deadline_ms));
    bool is_woken = network->polls[POLL_WAKER].revents != 0;
    if (is_woken && network->threaded) {
        waker_clear(&network->waker);
    }
    monitor_enter(&network->monitor);
    network->has_news |= is_woken && !network->threaded;
}

/* Waits once for the sockets, and serves them. False if it is closing and has nothing left to do.
 */
static bool take_turn(struct network_thread *network, int64_t deadline_ms)
{
    bool is_lingering;
    int32_t count = list_polls(network, &is_lingering);
    if (network->is_closing && !is_lingering) {
        return false;
    }
    if (network->has_news) {
        monitor_notify(&network->monitor);
        deadline_ms = network->threaded || network->is_closing ? deadline_ms : 0;
    }
    int64_t look_ms = clock_now_ms() + LOOK_GAP_MS;
    bool is_timed = is_lingering || network->listen_from_ms != 0;
    await_sockets(network, count, is_timed && look_ms < deadline_ms ? look_ms : deadline_ms);

    const struct pollfd *polls = network->polls;
    for (int32_t i = POLL_FIRST_CONNECTION; i < count; i++) {
        if (polls[i].revents != 0) {
            serve(network, &network->connections[network->polled_connections[i]], polls[i].revents);
        }
    }
    if (polls[POLL_LISTENER].revents != 0) {
        accept_callers(network);
    } else if (polls[POLL_LISTENER].fd != SOCKET_NONE) {
        network->listen_from_ms = 0;
    }
    return true;
}

static void run(void *context)
{
    struct network_thread *network = context;
    monitor_enter(&network->monitor);
    while (take_turn(network, INT64_MAX)) {
    }
    monitor_leave(&network->monitor);
}

static struct network_thread *start(struct network_thread plan, struct error *error)
{
    if (!waker_open(&plan.waker, error)) {
        socket_close(&plan.listener);
        return NULL;
    }
    struct network_thread *network = memory_duplicate(&plan, 1, sizeof plan);
    monitor_init(&network->monitor);
    MEMORY_NEW(network->connections, plan.connection_count);
    MEMORY_NEW(network->polls, plan.connection_count + POLL_FIRST_CONNECTION);
    MEMORY_NEW(network->polled_connections, plan.connection_count + POLL_FIRST_CONNECTION);
    for (int32_t i = 0; i < plan.connection_count; i++) {
        network->connections[i].socket = SOCKET_NONE;
    }
    if (plan.threaded && !thread_start(&network->thread, "net", run, network, error)) {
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
                                         .input_bytes = CALLER_INPUT_BYTES},
                 error);
}

struct network_thread *network_thread_new_client(const struct address *address, bool threaded,
                                                 struct error *error)
{
    return start((struct network_thread){.threaded = threaded,
                                         .listener = SOCKET_NONE,
                                         .address = *address,
                                         .connection_count = 1,
                                         .input_bytes = DIALLED_INPUT_BYTES},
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
    *connection = (struct connection){.state = CONNECTION_WANTED, .socket = connection->socket};
    network->has_work = true;
    monitor_leave(&network->monitor);
}

void network_thread_receive(struct network_thread *network, int32_t connection, struct buffer *in,
                            struct connection_events *news)
{
    monitor_enter(&network->monitor);
    struct connection *chosen = &network->connections[connection];
    *news = chosen->news;
    chosen->news.has_opened = false;
    if (chosen->state != CONNECTION_LEAVING && chosen->in.length > 0) {
        network->has_work |= chosen->in.length == network->input_bytes;
        buffer_append(in, chosen->in.bytes, chosen->in.length);
        buffer_truncate(&chosen->in, 0);
    }
    if (chosen->state == CONNECTION_ENDED) {
        free_connection(chosen);
        network->has_work = true;
    }
    monitor_leave(&network->monitor);
}

void network_thread_send(struct network_thread *network, int32_t connection, struct buffer *out)
{
    if (out->length == 0) {
        return;
    }
    monitor_enter(&network->monitor);
    struct connection *chosen = &network->connections[connection];
    size_t room_bytes = OUTPUT_BYTES - chosen->out.length;
    size_t count = out->length < room_bytes ? out->length : room_bytes;
    if (count > 0 && chosen->state != CONNECTION_FREE && chosen->state != CONNECTION_LEAVING) {
        buffer_append(&chosen->out, out->bytes, count);
        buffer_consume(out, count);
        network->has_work = true;
    }
    monitor_leave(&network->monitor);
}

void network_thread_disconnect(struct network_thread *network, int32_t connection)
{
    monitor_enter(&network->monitor);
    struct connection *chosen = &network->connections[connection];
    if (chosen->state != CONNECTION_FREE) {
        chosen->leave_by_ms = chosen->state == CONNECTION_OPEN ? clock_now_ms() + LINGER_MS : 0;
        chosen->state = CONNECTION_LEAVING;
        chosen->news = (struct connection_events){0};
        buffer_truncate(&chosen->in, 0);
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
        take_turn(network, 0);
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
        while (!network->has_news && monitor_wait(&network->monitor, deadline_ns)) {
        }
    } else {
        do {
            take_turn(network, deadline_ms);
        } while (!network->has_news && clock_now_ms() < deadline_ms);
    }
    network->has_news = false;
    monitor_leave(&network->monitor);
}

void network_thread_interrupt(struct network_thread *network)
{
    monitor_enter(&network->monitor);
    network->has_news = true;
    monitor_notify(&network->monitor);
    monitor_leave(&network->monitor);
}

struct poll_target network_thread_poll_target(const struct network_thread *network)
{
    const struct connection *connection = &network->connections[0];
    bool is_open = connection->state == CONNECTION_OPEN;
    bool is_quiet =
        connection->state == CONNECTION_FREE || (is_open && connection->out.length == 0);
    return (struct poll_target){
        .descriptor = is_open ? connection->socket : SOCKET_NONE,
        .deadline_ms = network->has_news ? 0
                       : is_quiet        ? INT64_MAX
                                         : clock_now_ms() + LOOK_GAP_MS,
    };
}
