#include "runtime/host_thread.h"

#include <poll.h>
#include <stdatomic.h>

#include "base/macros.h"
#include "sys/clock.h"
#include "sys/queue.h"
#include "sys/signals.h"
#include "sys/thread.h"

enum {
    MAX_WAITING_EVENTS = 128,

    /* How long a host that is told to stop waits for its clients, which may have frozen. */
    STOPPING_LIMIT_MS = 1000,
};

struct host_run {
    const struct host_thread_options *hosting;
    struct host *host; /* used only by the simulation thread */
    size_t submitted_bytes;

    /* From the simulation thread, if there is one, to the caller's. */
    struct queue events;
    struct waker waker;
    atomic_bool is_over;
};

/* Hands the host what has arrived, advances it, and hands back its output. */
static void pump(struct host *host, struct network_thread *network, int64_t now_ms)
{
    struct buffer in = {0};
    for (int32_t connection = 0; connection < HOST_MAX_CONNECTIONS; connection++) {
        struct connection_events events;
        buffer_truncate(&in, 0);
        network_thread_receive(network, connection, &in, &events);
        if (events.has_opened) {
            host_open_connection(host, connection, now_ms);
        }
        if (in.length > 0) {
            host_receive(host, connection, in.bytes, in.length, now_ms);
        }
        if (events.has_ended) {
            host_close_connection(host, connection, events.cause);
        }
    }
    buffer_free(&in);
    host_advance(host, now_ms);
    for (int32_t connection = 0; connection < HOST_MAX_CONNECTIONS; connection++) {
        if (host_output(host, connection) != NULL) {
            network_thread_send(network, connection, host_output(host, connection));
        }
        if (host_is_done_with(host, connection)) {
            network_thread_disconnect(network, connection);
            host_close_connection(host, connection, "");
        }
    }
    network_thread_flush(network);
}

static void queue_event(void *context, const struct host_event *event)
{
    struct host_run *run = context;
    queue_push(&run->events, event, QUEUE_NOW);
    waker_wake(&run->waker);
}

/* The file is written at the end or in a crash, and no sooner: it reveals every board. */
static void submit_recording(struct host_run *run)
{
    const struct match *match = host_match(run->host);
    struct autosave *autosave = run->hosting->autosave;
    if (autosave != NULL && match != NULL && match->recording.length != run->submitted_bytes) {
        run->submitted_bytes = match->recording.length;
        autosave_submit(autosave, &match->recording, NULL,
                        match->has_ended ? AUTOSAVE_FINISH : AUTOSAVE_ON_CRASH);
    }
}

/* The host reads no events between two deadlines, so a flood of input cannot speed it up. */
static void wait_for_deadline(const struct host_run *run)
{
    const struct host_thread_options *hosting = run->hosting;
    int64_t deadline_ms = host_deadline_ms(run->host);
    if (deadline_ms == INT64_MAX) {
        network_thread_wait(hosting->network, hosting->deserted_limit_s > 0
                                                  ? clock_now_ms() + CLOCK_MS_PER_SECOND
                                                  : INT64_MAX);
        return;
    }
    for (int64_t now_ms; (now_ms = clock_now_ms()) < deadline_ms;) {
        clock_sleep_ms(deadline_ms - now_ms);
    }
    network_thread_wait(hosting->network, 0);
}

static void run_match(struct host_run *run)
{
    struct network_thread *network = run->hosting->network;
    int64_t deserted_limit_ms = (int64_t)run->hosting->deserted_limit_s * CLOCK_MS_PER_SECOND;
    int64_t needed_ms = clock_now_ms();
    int64_t leave_by_ms = INT64_MAX;
    while (!host_is_over(run->host) && clock_now_ms() < leave_by_ms) {
        wait_for_deadline(run);
        int64_t now_ms = clock_now_ms();
        needed_ms = host_deadline_ms(run->host) != INT64_MAX ? now_ms : needed_ms;
        bool is_deserted = deserted_limit_ms > 0 && now_ms - needed_ms >= deserted_limit_ms;
        if (leave_by_ms == INT64_MAX && (signals_stop_requested() || is_deserted)) {
            host_stop(run->host);
            leave_by_ms = now_ms + STOPPING_LIMIT_MS;
        }
        pump(run->host, network, now_ms);
        submit_recording(run);
    }
    for (int32_t connection = 0; connection < HOST_MAX_CONNECTIONS; connection++) {
        if (host_output(run->host, connection) != NULL) {
            network_thread_disconnect(network, connection);
        }
    }
    network_thread_flush(network);
}

static void simulation_main(void *context)
{
    struct host_run *run = context;
    run_match(run);
    run->is_over = true;
    waker_wake(&run->waker);
}

/* Reports queued events, and passes on signals, until the match is over. */
static void report_events(struct host_run *run, const struct host_options *options)
{
    for (bool is_over = false; !is_over;) {
        struct pollfd polls[] = {{run->waker.read_descriptor, POLLIN, 0},
                                 {signals_descriptor(), POLLIN, 0}};
        poll(polls, COUNT_OF(polls), -1);
        waker_clear(&run->waker);
        if (signals_take() != 0) {
            network_thread_interrupt(run->hosting->network);
        }
        is_over = run->is_over;
        struct host_event event;
        while (queue_pop(&run->events, &event, QUEUE_NOW)) {
            options->report(options->context, &event);
        }
    }
}

static bool run_on_thread(struct host_run *run, const struct host_options *options,
                          struct error *error)
{
    if (!waker_open(&run->waker, error)) {
        return false;
    }
    queue_init(&run->events, MAX_WAITING_EVENTS, sizeof(struct host_event));
    struct thread thread;
    bool has_run = thread_start(&thread, "sim", simulation_main, run, error);
    if (has_run) {
        report_events(run, options);
        thread_join(&thread);
    }
    queue_free(&run->events);
    waker_close(&run->waker);
    return has_run;
}

bool host_thread_run(const struct host_thread_options *hosting, const struct host_options *options,
                     struct host_result *result, struct error *error)
{
    struct host_run run = {.hosting = hosting};
    struct host_options queueing = *options;
    queueing.report = queue_event;
    queueing.context = &run;
    run.host = host_new(hosting->threaded ? &queueing : options, error);
    if (run.host == NULL) {
        return false;
    }
    bool has_run = true;
    if (hosting->threaded) {
        has_run = run_on_thread(&run, options, error);
    } else {
        run_match(&run);
    }
    host_result(run.host, result);
    host_free(run.host);
    return has_run;
}
