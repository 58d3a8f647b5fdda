#include "sys/network_loop.h"

#include <errno.h>
#include <string.h>

#include "base/integer.h"
#include "base/text.h"
#include "sys/clock.h"
#include "sys/signals.h"

enum {
    /* With no descriptor left accept() fails, yet the listener is readable: poll() would spin. */
    EXHAUSTED_PAUSE_MS = 20,

    KEPT_OUTPUT_BYTES = 4096,

    /* One poll() costs time for every socket, so among many they are polled less often. */
    SOCKETS_A_RESTING_MS = 16,
    LONGEST_REST_MS = 20,
};

void connection_trim_output(struct buffer *out)
{
    if (out->length == 0 && out->capacity > KEPT_OUTPUT_BYTES) {
        buffer_free(out);
    }
}

void connection_free(struct connection *connection)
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
        connection_free(connection);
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
        connection_free(connection);
        connection->phase = CONNECTION_OPEN;
        connection->socket = socket;
        connection->events.has_opened = true;
        socket_name_peer(socket, connection->events.peer);
        network->span = int_max(network->span, (int32_t)(connection - network->connections) + 1);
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
    connection_trim_output(&connection->out);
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
            connection_free(connection);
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
    for (int32_t i = 0; i < network->span; i++) {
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
    int32_t rest_ms = int_min(count / SOCKETS_A_RESTING_MS, LONGEST_REST_MS);
    if (network->threaded && !network->was_woken && rest_ms > 1) {
        poll(&network->polls[POLL_WAKER], 1, rest_ms);
    }
    poll(network->polls, (nfds_t)count, clock_timeout_ms(deadline_ms));
    bool is_woken = network->polls[POLL_WAKER].revents != 0;
    network->was_woken = is_woken;
    if (is_woken && network->threaded) {
        waker_clear(&network->waker);
    }
    monitor_enter(&network->monitor);
    network->has_events |= is_woken && !network->threaded;
}

bool network_loop_once(struct network_thread *network, int64_t deadline_ms)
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
