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
#include "sys/waker.h"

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
    POLL_FIRST_CIRCUIT,
};

enum circuit_state {
    CIRCUIT_FREE,
    CIRCUIT_WANTED, /* by switchboard_dial() */
    CIRCUIT_CONNECTING,
    CIRCUIT_OPEN,
    CIRCUIT_ENDED,   /* and the owner has yet to hear */
    CIRCUIT_LEAVING, /* the owner has hung up */
};

struct circuit {
    enum circuit_state state;
    int socket; /* only the thread closes it, since it may be in poll() */
    bool is_finished;
    int64_t leave_by_ms;
    struct buffer in;
    struct buffer out;
    struct circuit_news news;
};

/* The monitor guards all that both threads change. Nothing that can block is called within it. */
struct switchboard {
    bool threaded;
    struct thread thread;
    struct monitor monitor;
    struct waker waker;
    bool has_news;
    bool has_work;
    bool is_closing;
    int32_t circuit_count;
    struct circuit *circuits;
    size_t input_bytes;

    /* The thread's alone. */
    int listener;
    int64_t listen_from_ms;
    struct address address;
    struct dialler dialler;
    struct pollfd *polls;
    int32_t *polled_circuits;
};

static void free_circuit(struct circuit *circuit)
{
    socket_close(&circuit->socket);
    buffer_free(&circuit->in);
    buffer_free(&circuit->out);
    *circuit = (struct circuit){.socket = SOCKET_NONE};
}

static void end_circuit(struct switchboard *switchboard, struct circuit *circuit, const char *cause)
{
    if (circuit->state == CIRCUIT_LEAVING) {
        free_circuit(circuit);
        return;
    }
    socket_close(&circuit->socket);
    circuit->state = CIRCUIT_ENDED;
    circuit->news.has_ended = true;
    text_copy(circuit->news.cause, sizeof circuit->news.cause, cause);
    switchboard->has_news = true;
}

static void try_next_way(struct switchboard *switchboard, struct circuit *circuit)
{
    socket_close(&circuit->socket);
    circuit->socket = dialler_try(&switchboard->dialler);
    circuit->state = CIRCUIT_CONNECTING;
    if (circuit->socket == SOCKET_NONE) {
        circuit->news.was_refused = switchboard->dialler.last_errno == ECONNREFUSED;
        end_circuit(switchboard, circuit, strerror(switchboard->dialler.last_errno));
    }
}

static void start_call(struct switchboard *switchboard, struct circuit *circuit)
{
    struct error error;
    monitor_leave(&switchboard->monitor);
    bool is_found = dialler_start(&switchboard->dialler, &switchboard->address, &error);
    monitor_enter(&switchboard->monitor);
    if (circuit->state != CIRCUIT_WANTED) {
        return;
    }
    if (is_found) {
        try_next_way(switchboard, circuit);
    } else {
        end_circuit(switchboard, circuit, error.text);
    }
}

/* A free circuit, or else one that only lingers. */
static struct circuit *find_room(struct switchboard *switchboard)
{
    struct circuit *leaving = NULL;
    for (int32_t i = 0; i < switchboard->circuit_count; i++) {
        struct circuit *circuit = &switchboard->circuits[i];
        if (circuit->state == CIRCUIT_FREE) {
            return circuit;
        }
        leaving = circuit->state == CIRCUIT_LEAVING && circuit->is_finished ? circuit : leaving;
    }
    return leaving;
}

static void accept_callers(struct switchboard *switchboard)
{
    for (struct circuit *circuit; (circuit = find_room(switchboard)) != NULL;) {
        bool is_exhausted;
        int socket = socket_accept(switchboard->listener, &is_exhausted);
        if (socket == SOCKET_NONE) {
            switchboard->listen_from_ms = is_exhausted ? clock_now_ms() + EXHAUSTED_PAUSE_MS : 0;
            return;
        }
        free_circuit(circuit);
        circuit->state = CIRCUIT_OPEN;
        circuit->socket = socket;
        circuit->news.has_opened = true;
        switchboard->has_news = true;
    }
}

static void serve(struct switchboard *switchboard, struct circuit *circuit, int ready)
{
    if (circuit->state == CIRCUIT_CONNECTING) {
        if (!dialler_succeeded(&switchboard->dialler, circuit->socket)) {
            try_next_way(switchboard, circuit);
            return;
        }
        circuit->state = CIRCUIT_OPEN;
    }
    if (circuit->state != CIRCUIT_OPEN && circuit->state != CIRCUIT_LEAVING) {
        return;
    }

    /* A failed write is not yet the end: the peer's last words may still wait to be read. */
    if (ready & POLLOUT && circuit->out.length > 0 &&
        !socket_send(circuit->socket, &circuit->out)) {
        buffer_truncate(&circuit->out, 0);
    }
    if (circuit->state == CIRCUIT_LEAVING) {
        buffer_truncate(&circuit->in, 0);
    }
    size_t room_bytes = switchboard->input_bytes - circuit->in.length;
    if (ready & ~POLLOUT && room_bytes > 0) {
        if (!socket_receive(circuit->socket, &circuit->in, room_bytes)) {
            end_circuit(switchboard, circuit,
                        errno == 0 ? "the connection was closed" : strerror(errno));
        }
        switchboard->has_news = true;
    }
}

/* Does what needs no readiness, and returns the events to wait for. */
static short tend(struct switchboard *switchboard, struct circuit *circuit, int64_t now_ms)
{
    if (circuit->state == CIRCUIT_WANTED) {
        start_call(switchboard, circuit);
    }
    if (circuit->state == CIRCUIT_LEAVING) {
        if (now_ms >= circuit->leave_by_ms || circuit->socket == SOCKET_NONE) {
            free_circuit(circuit);
        } else if (circuit->out.length == 0 && !circuit->is_finished) {
            socket_finish(circuit->socket);
            circuit->is_finished = true;
        }
    }
    if (circuit->socket == SOCKET_NONE) {
        return 0;
    }
    bool has_room = circuit->in.length < switchboard->input_bytes;
    bool has_output = circuit->out.length > 0 || circuit->state == CIRCUIT_CONNECTING;
    return (short)((has_room ? POLLIN : 0) | (has_output ? POLLOUT : 0));
}

/* Only sockets in use are listed: poll() refuses more entries than the limit on descriptors. */
static int32_t list_polls(struct switchboard *switchboard, bool *is_lingering)
{
    int64_t now_ms = clock_now_ms();
    int32_t count = POLL_FIRST_CIRCUIT;
    *is_lingering = false;
    for (int32_t i = 0; i < switchboard->circuit_count; i++) {
        struct circuit *circuit = &switchboard->circuits[i];
        short events = tend(switchboard, circuit, now_ms);
        *is_lingering |= circuit->state == CIRCUIT_LEAVING;
        if (events != 0) {
            switchboard->polled_circuits[count] = i;
            switchboard->polls[count++] = (struct pollfd){circuit->socket, events, 0};
        }
    }
    bool listens = !switchboard->is_closing && now_ms >= switchboard->listen_from_ms &&
                   find_room(switchboard) != NULL;
    int waker = switchboard->threaded     ? switchboard->waker.read_descriptor
                : switchboard->is_closing ? SOCKET_NONE
                                          : signals_descriptor();
    switchboard->polls[POLL_WAKER] = (struct pollfd){waker, POLLIN, 0};
    switchboard->polls[POLL_LISTENER] =
        (struct pollfd){listens ? switchboard->listener : SOCKET_NONE, POLLIN, 0};
    return count;
}

/* Sleeps in poll(), outside the monitor, and notes whether an owner with no thread was signalled.
 */
static void await_sockets(struct switchboard *switchboard, int32_t count, int64_t deadline_ms)
{
    monitor_leave(&switchboard->monitor);
    poll(switchboard->polls, (nfds_t)count, clock_timeout_ms(deadline_ms));
    bool is_woken = switchboard->polls[POLL_WAKER].revents != 0;
    if (is_woken && switchboard->threaded) {
        waker_clear(&switchboard->waker);
    }
    monitor_enter(&switchboard->monitor);
    switchboard->has_news |= is_woken && !switchboard->threaded;
}

/* Waits once for the sockets, and serves them. False if it is closing and has nothing left to do.
 */
static bool take_turn(struct switchboard *switchboard, int64_t deadline_ms)
{
    bool is_lingering;
    int32_t count = list_polls(switchboard, &is_lingering);
    if (switchboard->is_closing && !is_lingering) {
        return false;
    }
    if (switchboard->has_news) {
        monitor_notify(&switchboard->monitor);
        deadline_ms = switchboard->threaded || switchboard->is_closing ? deadline_ms : 0;
    }
    int64_t look_ms = clock_now_ms() + LOOK_GAP_MS;
    bool is_timed = is_lingering || switchboard->listen_from_ms != 0;
    await_sockets(switchboard, count, is_timed && look_ms < deadline_ms ? look_ms : deadline_ms);

    const struct pollfd *polls = switchboard->polls;
    for (int32_t i = POLL_FIRST_CIRCUIT; i < count; i++) {
        if (polls[i].revents != 0) {
            serve(switchboard, &switchboard->circuits[switchboard->polled_circuits[i]],
                  polls[i].revents);
        }
    }
    if (polls[POLL_LISTENER].revents != 0) {
        accept_callers(switchboard);
    } else if (polls[POLL_LISTENER].fd != SOCKET_NONE) {
        switchboard->listen_from_ms = 0;
    }
    return true;
}

static void run(void *context)
{
    struct switchboard *switchboard = context;
    monitor_enter(&switchboard->monitor);
    while (take_turn(switchboard, INT64_MAX)) {
    }
    monitor_leave(&switchboard->monitor);
}

static struct switchboard *start(struct switchboard plan, struct error *error)
{
    if (!waker_open(&plan.waker, error)) {
        socket_close(&plan.listener);
        return NULL;
    }
    struct switchboard *switchboard = memory_duplicate(&plan, 1, sizeof plan);
    monitor_init(&switchboard->monitor);
    MEMORY_NEW(switchboard->circuits, plan.circuit_count);
    MEMORY_NEW(switchboard->polls, plan.circuit_count + POLL_FIRST_CIRCUIT);
    MEMORY_NEW(switchboard->polled_circuits, plan.circuit_count + POLL_FIRST_CIRCUIT);
    for (int32_t i = 0; i < plan.circuit_count; i++) {
        switchboard->circuits[i].socket = SOCKET_NONE;
    }
    if (plan.threaded && !thread_start(&switchboard->thread, "net", run, switchboard, error)) {
        switchboard_close(switchboard);
        return NULL;
    }
    return switchboard;
}

struct switchboard *switchboard_answer(int listener, int32_t circuit_count, bool threaded,
                                       struct error *error)
{
    return start((struct switchboard){.threaded = threaded,
                                      .listener = listener,
                                      .circuit_count = circuit_count,
                                      .input_bytes = CALLER_INPUT_BYTES},
                 error);
}

struct switchboard *switchboard_call(const struct address *address, bool threaded,
                                     struct error *error)
{
    return start((struct switchboard){.threaded = threaded,
                                      .listener = SOCKET_NONE,
                                      .address = *address,
                                      .circuit_count = 1,
                                      .input_bytes = DIALLED_INPUT_BYTES},
                 error);
}

void switchboard_close(struct switchboard *switchboard)
{
    if (switchboard == NULL) {
        return;
    }
    monitor_enter(&switchboard->monitor);
    switchboard->is_closing = true;
    monitor_leave(&switchboard->monitor);
    if (switchboard->threaded) {
        waker_wake(&switchboard->waker);
        thread_join(&switchboard->thread);
    } else {
        run(switchboard);
    }

    for (int32_t i = 0; i < switchboard->circuit_count; i++) {
        free_circuit(&switchboard->circuits[i]);
    }
    socket_close(&switchboard->listener);
    dialler_free(&switchboard->dialler);
    waker_close(&switchboard->waker);
    monitor_free(&switchboard->monitor);
    free(switchboard->circuits);
    free(switchboard->polls);
    free(switchboard->polled_circuits);
    free(switchboard);
}

void switchboard_dial(struct switchboard *switchboard)
{
    monitor_enter(&switchboard->monitor);
    struct circuit *circuit = &switchboard->circuits[0];
    buffer_free(&circuit->in);
    buffer_free(&circuit->out);
    *circuit = (struct circuit){.state = CIRCUIT_WANTED, .socket = circuit->socket};
    switchboard->has_work = true;
    monitor_leave(&switchboard->monitor);
}

void switchboard_receive(struct switchboard *switchboard, int32_t circuit, struct buffer *in,
                         struct circuit_news *news)
{
    monitor_enter(&switchboard->monitor);
    struct circuit *chosen = &switchboard->circuits[circuit];
    *news = chosen->news;
    chosen->news.has_opened = false;
    if (chosen->state != CIRCUIT_LEAVING && chosen->in.length > 0) {
        switchboard->has_work |= chosen->in.length == switchboard->input_bytes;
        buffer_append(in, chosen->in.bytes, chosen->in.length);
        buffer_truncate(&chosen->in, 0);
    }
    if (chosen->state == CIRCUIT_ENDED) {
        free_circuit(chosen);
        switchboard->has_work = true;
    }
    monitor_leave(&switchboard->monitor);
}

void switchboard_send(struct switchboard *switchboard, int32_t circuit, struct buffer *out)
{
    if (out->length == 0) {
        return;
    }
    monitor_enter(&switchboard->monitor);
    struct circuit *chosen = &switchboard->circuits[circuit];
    size_t room_bytes = OUTPUT_BYTES - chosen->out.length;
    size_t count = out->length < room_bytes ? out->length : room_bytes;
    if (count > 0 && chosen->state != CIRCUIT_FREE && chosen->state != CIRCUIT_LEAVING) {
        buffer_append(&chosen->out, out->bytes, count);
        buffer_consume(out, count);
        switchboard->has_work = true;
    }
    monitor_leave(&switchboard->monitor);
}

void switchboard_hang_up(struct switchboard *switchboard, int32_t circuit)
{
    monitor_enter(&switchboard->monitor);
    struct circuit *chosen = &switchboard->circuits[circuit];
    if (chosen->state != CIRCUIT_FREE) {
        chosen->leave_by_ms = chosen->state == CIRCUIT_OPEN ? clock_now_ms() + LINGER_MS : 0;
        chosen->state = CIRCUIT_LEAVING;
        chosen->news = (struct circuit_news){0};
        buffer_truncate(&chosen->in, 0);
        switchboard->has_work = true;
    }
    monitor_leave(&switchboard->monitor);
}

void switchboard_flush(struct switchboard *switchboard)
{
    monitor_enter(&switchboard->monitor);
    bool has_work = switchboard->has_work;
    switchboard->has_work = false;
    if (has_work && !switchboard->threaded) {
        take_turn(switchboard, 0);
    }
    monitor_leave(&switchboard->monitor);
    if (has_work && switchboard->threaded) {
        waker_wake(&switchboard->waker);
    }
}

void switchboard_wait(struct switchboard *switchboard, int64_t deadline_ms)
{
    int64_t deadline_ns = deadline_ms < THREAD_FOREVER / CLOCK_NS_PER_MS
                              ? deadline_ms * CLOCK_NS_PER_MS
                              : THREAD_FOREVER;
    monitor_enter(&switchboard->monitor);
    if (switchboard->threaded) {
        while (!switchboard->has_news && monitor_wait(&switchboard->monitor, deadline_ns)) {
        }
    } else {
        do {
            take_turn(switchboard, deadline_ms);
        } while (!switchboard->has_news && clock_now_ms() < deadline_ms);
    }
    switchboard->has_news = false;
    monitor_leave(&switchboard->monitor);
}

void switchboard_interrupt(struct switchboard *switchboard)
{
    monitor_enter(&switchboard->monitor);
    switchboard->has_news = true;
    monitor_notify(&switchboard->monitor);
    monitor_leave(&switchboard->monitor);
}

struct switchboard_outlook switchboard_outlook(const struct switchboard *switchboard)
{
    const struct circuit *circuit = &switchboard->circuits[0];
    bool is_open = circuit->state == CIRCUIT_OPEN;
    bool is_quiet = circuit->state == CIRCUIT_FREE || (is_open && circuit->out.length == 0);
    return (struct switchboard_outlook){
        .descriptor = is_open ? circuit->socket : SOCKET_NONE,
        .deadline_ms = switchboard->has_news ? 0
                       : is_quiet            ? INT64_MAX
                                             : clock_now_ms() + LOOK_GAP_MS,
    };
}
