#include "app/hosting.h"

#include <poll.h>

#include "base/macros.h"
#include "sys/clock.h"
#include "sys/queue.h"
#include "sys/signals.h"
#include "sys/waker.h"

enum {
    MAX_WAITING_EVENTS = 128,

    /* Whoever stops a host has no wish to wait for a client that has frozen. */
    STOPPING_LIMIT_MS = 1000,
};

struct shift {
    const struct hosting *hosting;
    struct host *host; /* the simulation's */
    struct queue events;
    struct waker waker;

    struct monitor monitor;          /* guards the rest */
    const struct match *ended_match; /* which never changes again */
    bool is_over;
};

void hosting_beat(struct host *host, struct switchboard *switchboard, int64_t now_ms)
{
    struct buffer in = {0};
    for (int32_t link = 0; link < HOST_MAX_LINKS; link++) {
        struct circuit_news news;
        buffer_truncate(&in, 0);
        switchboard_receive(switchboard, link, &in, &news);
        if (news.has_opened) {
            host_open_link(host, link, now_ms);
        }
        if (in.length > 0) {
            host_receive(host, link, in.bytes, in.length, now_ms);
        }
        if (news.has_ended) {
            host_close_link(host, link, news.cause);
        }
    }
    buffer_free(&in);
    host_advance(host, now_ms);
    for (int32_t link = 0; link < HOST_MAX_LINKS; link++) {
        if (host_output(host, link) != NULL) {
            switchboard_send(switchboard, link, host_output(host, link));
        }
        if (host_is_done_with(host, link)) {
            switchboard_hang_up(switchboard, link);
            host_close_link(host, link, "");
        }
    }
    switchboard_flush(switchboard);
}

static void queue_event(void *context, const struct host_event *event)
{
    struct shift *shift = context;
    queue_push(&shift->events, event, QUEUE_NOW);
    waker_wake(&shift->waker);
}

static void tell_end(struct shift *shift, bool is_over)
{
    monitor_enter(&shift->monitor);
    shift->ended_match = host_match(shift->host);
    shift->is_over = is_over;
    monitor_leave(&shift->monitor);
    waker_wake(&shift->waker);
}

/* Between beats it heeds no news, so no amount of input can make it run more often. */
static void await_beat(const struct shift *shift)
{
    int64_t deadline_ms = host_deadline_ms(shift->host);
    int32_t limit_s = shift->hosting->deserted_limit_s;
    if (deadline_ms == INT64_MAX) {
        switchboard_wait(shift->hosting->switchboard,
                         limit_s > 0 ? clock_now_ms() + CLOCK_MS_PER_SECOND : INT64_MAX);
        return;
    }
    for (int64_t now_ms; (now_ms = clock_now_ms()) < deadline_ms;) {
        clock_sleep_ms(deadline_ms - now_ms);
    }
}

static void simulation_main(void *context)
{
    struct shift *shift = context;
    struct switchboard *switchboard = shift->hosting->switchboard;
    int64_t deserted_limit_ms = (int64_t)shift->hosting->deserted_limit_s * CLOCK_MS_PER_SECOND;
    int64_t needed_ms = clock_now_ms();
    int64_t leave_by_ms = INT64_MAX;
    bool has_ended = false;
    while (!host_is_over(shift->host) && clock_now_ms() < leave_by_ms) {
        await_beat(shift);
        int64_t now_ms = clock_now_ms();
        needed_ms = host_deadline_ms(shift->host) != INT64_MAX ? now_ms : needed_ms;
        bool is_deserted = deserted_limit_ms > 0 && now_ms - needed_ms >= deserted_limit_ms;
        if (leave_by_ms == INT64_MAX && (signals_stop_requested() || is_deserted)) {
            host_stop(shift->host);
            leave_by_ms = now_ms + STOPPING_LIMIT_MS;
        }
        hosting_beat(shift->host, switchboard, now_ms);
        if (!has_ended && host_lobby(shift->host)->phase == PHASE_FINISHED) {
            has_ended = true;
            tell_end(shift, false);
        }
    }
    for (int32_t link = 0; link < HOST_MAX_LINKS; link++) {
        if (host_output(shift->host, link) != NULL) {
            switchboard_hang_up(switchboard, link);
        }
    }
    switchboard_flush(switchboard);
    tell_end(shift, true);
}

static void attend(struct shift *shift)
{
    const struct hosting *hosting = shift->hosting;
    bool is_kept = false;
    for (bool is_over = false; !is_over;) {
        struct pollfd polls[] = {{shift->waker.read_descriptor, POLLIN, 0},
                                 {signals_descriptor(), POLLIN, 0}};
        poll(polls, COUNT_OF(polls), -1);
        waker_clear(&shift->waker);
        if (signals_take() != 0) {
            switchboard_interrupt(hosting->switchboard);
        }
        monitor_enter(&shift->monitor);
        const struct match *ended_match = shift->ended_match;
        is_over = shift->is_over;
        monitor_leave(&shift->monitor);
        if (ended_match != NULL && !is_kept) {
            is_kept = true;
            hosting->keep(hosting->context, ended_match);
        }
        struct host_event event;
        while (queue_pop(&shift->events, &event, QUEUE_NOW)) {
            hosting->report(hosting->context, &event);
        }
    }
}

bool hosting_run(const struct hosting *hosting, const struct host_options *options,
                 struct host_result *result, struct error *error)
{
    struct shift shift = {.hosting = hosting};
    if (!waker_open(&shift.waker, error)) {
        return false;
    }
    queue_init(&shift.events, MAX_WAITING_EVENTS, sizeof(struct host_event));
    monitor_init(&shift.monitor);
    struct host_options reporting = *options;
    reporting.report = queue_event;
    reporting.context = &shift;
    shift.host = host_new(&reporting, error);

    struct thread thread = {0};
    bool has_run =
        shift.host != NULL && thread_start(&thread, "sim", simulation_main, &shift, error);
    if (has_run) {
        attend(&shift);
        thread_join(&thread);
        host_result(shift.host, result);
    }
    if (shift.host != NULL) {
        host_free(shift.host);
    }
    monitor_free(&shift.monitor);
    queue_free(&shift.events);
    waker_close(&shift.waker);
    return has_run;
}
