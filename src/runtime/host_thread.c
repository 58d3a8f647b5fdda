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

    /* Whoever stops a host has no wish to wait for a client that has frozen. */
    STOPPING_LIMIT_MS = 1000,
};

struct shift {
    const struct host_thread_options *hosting;
    struct host *host; /* the simulation's */
    size_t offered_bytes;

    /* From the simulation thread, if there is one, to the caller's. */
    struct queue events;
    struct waker waker;
    atomic_bool is_over;
};

/* Hands the host what has arrived, advances it, and hands back its output. */
static void beat(struct host *host, struct network_thread *network, int64_t now_ms)
{
    struct buffer in = {0};
    for (int32_t link = 0; link < HOST_MAX_CONNECTIONS; link++) {
        struct connection_events news;
        buffer_truncate(&in, 0);
        network_thread_receive(network, link, &in, &news);
        if (news.has_opened) {
            host_open_connection(host, link, now_ms);
        }
        if (in.length > 0) {
            host_receive(host, link, in.bytes, in.length, now_ms);
        }
        if (news.has_ended) {
            host_close_connection(host, link, news.cause);
        }
    }
    buffer_free(&in);
    host_advance(host, now_ms);
    for (int32_t link = 0; link < HOST_MAX_CONNECTIONS; link++) {
        if (host_output(host, link) != NULL) {
            network_thread_send(network, link, host_output(host, link));
        }
        if (host_is_done_with(host, link)) {
            network_thread_disconnect(network, link);
            host_close_connection(host, link, "");
        }
    }
    network_thread_flush(network);
}

static void queue_event(void *context, const struct host_event *event)
{
    struct shift *shift = context;
    queue_push(&shift->events, event, QUEUE_NOW);
    waker_wake(&shift->waker);
}

/* The file is written at the end or in a crash, and no sooner: it holds every secret. */
static void offer_recording(struct shift *shift)
{
    const struct match *match = host_match(shift->host);
    struct autosave *autosave = shift->hosting->autosave;
    if (autosave != NULL && match != NULL && match->recording.length != shift->offered_bytes) {
        shift->offered_bytes = match->recording.length;
        autosave_submit(autosave, &match->recording, NULL,
                        match->has_ended ? AUTOSAVE_FINISH : AUTOSAVE_ON_CRASH);
    }
}

/* Between beats it heeds no news, so no amount of input can make it run more often. */
static void await_beat(const struct shift *shift)
{
    const struct host_thread_options *hosting = shift->hosting;
    int64_t deadline_ms = host_deadline_ms(shift->host);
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

static void run_match(struct shift *shift)
{
    struct network_thread *network = shift->hosting->network;
    int64_t deserted_limit_ms = (int64_t)shift->hosting->deserted_limit_s * CLOCK_MS_PER_SECOND;
    int64_t needed_ms = clock_now_ms();
    int64_t leave_by_ms = INT64_MAX;
    while (!host_is_over(shift->host) && clock_now_ms() < leave_by_ms) {
        await_beat(shift);
        int64_t now_ms = clock_now_ms();
        needed_ms = host_deadline_ms(shift->host) != INT64_MAX ? now_ms : needed_ms;
        bool is_deserted = deserted_limit_ms > 0 && now_ms - needed_ms >= deserted_limit_ms;
        if (leave_by_ms == INT64_MAX && (signals_stop_requested() || is_deserted)) {
            host_stop(shift->host);
            leave_by_ms = now_ms + STOPPING_LIMIT_MS;
        }
        beat(shift->host, network, now_ms);
        offer_recording(shift);
    }
    for (int32_t link = 0; link < HOST_MAX_CONNECTIONS; link++) {
        if (host_output(shift->host, link) != NULL) {
            network_thread_disconnect(network, link);
        }
    }
    network_thread_flush(network);
}

static void simulation_main(void *context)
{
    struct shift *shift = context;
    run_match(shift);
    shift->is_over = true;
    waker_wake(&shift->waker);
}

static void attend(struct shift *shift, const struct host_options *options)
{
    for (bool is_over = false; !is_over;) {
        struct pollfd polls[] = {{shift->waker.read_descriptor, POLLIN, 0},
                                 {signals_descriptor(), POLLIN, 0}};
        poll(polls, COUNT_OF(polls), -1);
        waker_clear(&shift->waker);
        if (signals_take() != 0) {
            network_thread_interrupt(shift->hosting->network);
        }
        is_over = shift->is_over;
        struct host_event event;
        while (queue_pop(&shift->events, &event, QUEUE_NOW)) {
            options->report(options->context, &event);
        }
    }
}

static bool run_on_thread(struct shift *shift, const struct host_options *options,
                          struct error *error)
{
    if (!waker_open(&shift->waker, error)) {
        return false;
    }
    queue_init(&shift->events, MAX_WAITING_EVENTS, sizeof(struct host_event));
    struct thread thread;
    bool has_run = thread_start(&thread, "sim", simulation_main, shift, error);
    if (has_run) {
        attend(shift, options);
        thread_join(&thread);
    }
    queue_free(&shift->events);
    waker_close(&shift->waker);
    return has_run;
}

bool host_thread_run(const struct host_thread_options *hosting, const struct host_options *options,
                     struct host_result *result, struct error *error)
{
    struct shift shift = {.hosting = hosting};
    struct host_options queueing = *options;
    queueing.report = queue_event;
    queueing.context = &shift;
    shift.host = host_new(hosting->threaded ? &queueing : options, error);
    if (shift.host == NULL) {
        return false;
    }
    bool has_run = true;
    if (hosting->threaded) {
        has_run = run_on_thread(&shift, options, error);
    } else {
        run_match(&shift);
    }
    host_result(shift.host, result);
    host_free(shift.host);
    return has_run;
}
