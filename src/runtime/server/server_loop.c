#include "runtime/server/server_loop.h"

#include <poll.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/text.h"
#include "sys/clock.h"
#include "sys/signals.h"

enum {
    MAX_WAITING_ENTRIES = 1024,
};

bool server_loop_open(struct server_loop *loop, struct error *error)
{
    if (!waker_open(&loop->waker, error)) {
        return false;
    }
    queue_init(&loop->entries, MAX_WAITING_ENTRIES, sizeof(struct log_entry));
    return true;
}

static void queue_entry(struct server_loop *loop, const struct log_entry *entry)
{
    if (loop->dropped_count > 0) {
        struct log_entry loss = {entry->wall_seconds, .event.kind = SERVER_WARNING};
        text_format(loss.event.text, sizeof loss.event.text,
                    "%d lines of this log were dropped, since it was not read in time",
                    loop->dropped_count);
        loop->dropped_count =
            queue_push(&loop->entries, &loss, QUEUE_NOW) ? 0 : loop->dropped_count;
    }
    loop->dropped_count += !queue_push(&loop->entries, entry, QUEUE_NOW);
    waker_wake(&loop->waker);
}

void server_loop_log(struct server_loop *loop, const struct server_event *event,
                     const struct host_ending *ending)
{
    struct log_entry entry = {clock_wall_seconds(), .event = *event};
    if (ending != NULL) {
        entry.ending = *ending;
    }
    if (loop->is_simulating) {
        queue_entry(loop, &entry);
    } else {
        loop->print(loop->print_context, &entry);
    }
}

void server_loop_note(struct server_loop *loop, enum server_event_kind kind, const char *room,
                      const char *format, ...)
{
    struct server_event event = {.kind = kind};
    va_list values;
    va_start(values, format);
    vsnprintf(event.text, sizeof event.text, format, values);
    va_end(values);
    text_sanitize(event.text, sizeof event.text, event.text);
    text_copy(event.room, sizeof event.room, room);
    server_loop_log(loop, &event, NULL);
}

static void take_input(struct server_loop *loop, int32_t span, int64_t now_ms)
{
    struct buffer in = {0};
    for (int32_t connection = 0; connection < span; connection++) {
        struct connection_events events;
        buffer_truncate(&in, 0);
        network_thread_receive(loop->network, connection, &in, &events);
        if (events.has_opened) {
            server_open_connection(loop->server, connection, events.peer, now_ms);
        }
        if (in.length > 0) {
            server_receive(loop->server, connection, in.bytes, in.length, now_ms);
        }
        if (events.has_ended) {
            server_close_connection(loop->server, connection, events.cause);
        }
    }
    buffer_free(&in);
}

static void give_output(struct server_loop *loop, int32_t span)
{
    for (int32_t connection = 0; connection < span; connection++) {
        struct buffer *out = server_output(loop->server, connection);
        if (out != NULL) {
            network_thread_send(loop->network, connection, out);
        }
        if (server_is_done_with(loop->server, connection)) {
            network_thread_disconnect(loop->network, connection);
            server_close_connection(loop->server, connection, "");
        }
    }
    network_thread_flush(loop->network);
}

void server_loop_close(struct server_loop *loop)
{
    server_stop(loop->server);
    give_output(loop, network_thread_span(loop->network));
    queue_free(&loop->entries);
    waker_close(&loop->waker);
}

/* It reads no events between two deadlines, so a flood of input cannot speed it up. */
static void wait_for_deadline(const struct server_loop *loop)
{
    int64_t deadline_ms = server_deadline_ms(loop->server);
    if (deadline_ms == INT64_MAX && !signals_stop_requested()) {
        network_thread_wait(loop->network, loop->wakes_each_second
                                               ? clock_now_ms() + CLOCK_MS_PER_SECOND
                                               : INT64_MAX);
        return;
    }
    for (int64_t now_ms; deadline_ms != INT64_MAX && (now_ms = clock_now_ms()) < deadline_ms;) {
        clock_sleep_ms(deadline_ms - now_ms);
    }
    network_thread_wait(loop->network, 0);
}

static void run_updates(struct server_loop *loop)
{
    for (bool goes_on = true; goes_on;) {
        wait_for_deadline(loop);
        int64_t now_ms = clock_now_ms();
        int32_t span = network_thread_span(loop->network);
        take_input(loop, span, now_ms);
        loop->before_update(loop->context, now_ms);
        server_advance(loop->server, now_ms);
        give_output(loop, span);
        goes_on = loop->after_update(loop->context, now_ms);
    }
}

static void simulation_main(void *context)
{
    struct server_loop *loop = context;
    run_updates(loop);
    loop->is_over = true;
    waker_wake(&loop->waker);
}

/* Prints queued entries, and passes on signals, until the simulation is over. */
static void print_entries(struct server_loop *loop)
{
    for (bool is_over = false; !is_over;) {
        struct pollfd polls[] = {{loop->waker.read_descriptor, POLLIN, 0},
                                 {signals_descriptor(), POLLIN, 0}};
        poll(polls, COUNT_OF(polls), -1);
        waker_clear(&loop->waker);
        if (signals_take() != 0) {
            network_thread_interrupt(loop->network);
        }
        is_over = loop->is_over;
        struct log_entry entry;
        while (queue_pop(&loop->entries, &entry, QUEUE_NOW)) {
            loop->print(loop->print_context, &entry);
        }
    }
}

bool server_loop_run(struct server_loop *loop, struct error *error)
{
    if (!loop->threaded) {
        run_updates(loop);
        return true;
    }
    struct thread simulation;
    loop->is_over = false;
    loop->is_simulating = true;
    bool has_started = thread_start(&simulation, "sim", simulation_main, loop, error);
    if (has_started) {
        print_entries(loop);
        thread_join(&simulation);
    }
    loop->is_simulating = false;
    return has_started;
}
