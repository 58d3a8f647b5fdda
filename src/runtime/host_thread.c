#include "runtime/host_thread.h"

#include <poll.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/hash.h"
#include "base/memory.h"
#include "sys/clock.h"
#include "sys/entropy.h"
#include "sys/queue.h"
#include "sys/signals.h"
#include "sys/thread.h"

enum {
    MAX_WAITING_EVENTS = 128,

    /* How long a host that is told to stop waits for its clients, which may have frozen. */
    STOPPING_LIMIT_MS = 1000,

    WRITE_GAP_MS = 250,
};

/* How far the current match has been handed to the autosave. */
struct submission {
    size_t bytes;
    size_t due_bytes; /* of those, the ones that it was told to write */
    int64_t due_ms;   /* when */
    uint32_t serial;  /* of the host's save */
    bool is_final;
};

struct host_thread {
    struct host_thread_options options;

    /* While a match runs, these are the simulation thread's. */
    struct host *host;
    struct autosave *autosave; /* or NULL */
    bool is_resumable;
    int32_t permissions;
    struct submission submitted;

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
    struct host_thread *thread = context;
    queue_push(&thread->events, event, QUEUE_NOW);
    waker_wake(&thread->waker);
}

static void submit_resume_file(struct host_thread *thread, const struct match *match)
{
    const char *recording = match->recording.bytes;
    struct resume_file file = {.settings = *thread->options.settings,
                               .permissions = thread->permissions,
                               .header_hash = hash_bytes(recording, strcspn(recording, "\n"), 0)};
    host_save(thread->host, &file.save);
    struct buffer text = {0};
    resume_file_write(&file, &text);
    autosave_attach(thread->autosave, &text);
    buffer_free(&text);
}

/*
 * A regular file is written four times a second. A stream is written at the end or in a crash, and
 * no sooner: the recording reveals every board.
 */
static void submit_recording(struct host_thread *thread, int64_t now_ms)
{
    const struct match *match = host_match(thread->host);
    struct submission *submitted = &thread->submitted;
    if (thread->autosave == NULL || match == NULL || submitted->is_final) {
        return;
    }
    uint32_t serial = host_save_serial(thread->host);
    size_t bytes = match->recording.length;
    enum autosave_action action = AUTOSAVE_ON_CRASH;
    if (match->has_ended) {
        autosave_attach(thread->autosave, &(struct buffer){0});
        action = AUTOSAVE_FINISH;
        submitted->is_final = true;
    } else if (thread->is_resumable && now_ms >= submitted->due_ms + WRITE_GAP_MS &&
               (bytes != submitted->due_bytes || serial != submitted->serial)) {
        if (serial != submitted->serial) {
            submit_resume_file(thread, match);
        }
        action = AUTOSAVE_WRITE;
        *submitted = (struct submission){.due_bytes = bytes, .due_ms = now_ms, .serial = serial};
    }
    if (action != AUTOSAVE_ON_CRASH || bytes != submitted->bytes) {
        submitted->bytes = bytes;
        autosave_submit(thread->autosave, &match->recording, NULL, action);
    }
}

/* The file gets an end line, so that it is a complete replay even if nobody resumes it. */
static void submit_suspended(struct host_thread *thread)
{
    const struct match *match = host_match(thread->host);
    struct entry end = match_end_entry(match);
    struct buffer text = {0};
    buffer_append(&text, match->recording.bytes, match->recording.length);
    entry_write(&text, &end, match->setup.seats.count);
    buffer_append_byte(&text, '\n');
    submit_resume_file(thread, match);
    autosave_submit(thread->autosave, &text, NULL, AUTOSAVE_FINISH);
    buffer_free(&text);
}

/* The host reads no events between two deadlines, so a flood of input cannot speed it up. */
static void wait_for_deadline(const struct host_thread *thread)
{
    const struct host_thread_options *options = &thread->options;
    int64_t deadline_ms = host_deadline_ms(thread->host);
    if (deadline_ms == INT64_MAX) {
        network_thread_wait(options->network, options->deserted_limit_s > 0
                                                  ? clock_now_ms() + CLOCK_MS_PER_SECOND
                                                  : INT64_MAX);
        return;
    }
    for (int64_t now_ms; (now_ms = clock_now_ms()) < deadline_ms;) {
        clock_sleep_ms(deadline_ms - now_ms);
    }
    network_thread_wait(options->network, 0);
}

/* A client of release 1.0 does not wait for a host to return, so its match ends. */
static void stop(struct host_thread *thread)
{
    const struct match *match = host_match(thread->host);
    if (thread->options.suspends && thread->is_resumable && match != NULL &&
        revision_has(match->setup.revision, REVISION_FRIENDS)) {
        host_suspend(thread->host);
    } else {
        host_stop(thread->host);
    }
}

static void run_match(struct host_thread *thread)
{
    struct host *host = thread->host;
    int64_t deserted_limit_ms = (int64_t)thread->options.deserted_limit_s * CLOCK_MS_PER_SECOND;
    int64_t needed_ms = clock_now_ms();
    int64_t leave_by_ms = INT64_MAX;
    while (!host_is_over(host) && !host_wants_rematch(host) && clock_now_ms() < leave_by_ms) {
        if (!signals_stop_requested() || leave_by_ms != INT64_MAX) {
            wait_for_deadline(thread);
        }
        int64_t now_ms = clock_now_ms();
        needed_ms = host_deadline_ms(host) != INT64_MAX ? now_ms : needed_ms;
        bool is_deserted = deserted_limit_ms > 0 && now_ms - needed_ms >= deserted_limit_ms;
        if (leave_by_ms == INT64_MAX && (signals_stop_requested() || is_deserted)) {
            stop(thread);
            leave_by_ms = now_ms + STOPPING_LIMIT_MS;
        }
        pump(host, thread->options.network, now_ms);
        submit_recording(thread, now_ms);
    }
}

static void simulation_main(void *context)
{
    struct host_thread *thread = context;
    run_match(thread);
    thread->is_over = true;
    waker_wake(&thread->waker);
}

/* Reports queued events, and passes on signals, until the match is over. */
static void report_events(struct host_thread *thread)
{
    for (bool is_over = false; !is_over;) {
        struct pollfd polls[] = {{thread->waker.read_descriptor, POLLIN, 0},
                                 {signals_descriptor(), POLLIN, 0}};
        poll(polls, COUNT_OF(polls), -1);
        waker_clear(&thread->waker);
        if (signals_take() != 0) {
            network_thread_interrupt(thread->options.network);
        }
        is_over = thread->is_over;
        struct host_event event;
        while (queue_pop(&thread->events, &event, QUEUE_NOW)) {
            thread->options.report(thread->options.context, &event);
        }
    }
}

static bool simulate(struct host_thread *thread, struct error *error)
{
    if (!thread->options.threaded) {
        run_match(thread);
        return true;
    }
    struct thread simulation;
    thread->is_over = false;
    if (!thread_start(&simulation, "sim", simulation_main, thread, error)) {
        return false;
    }
    report_events(thread);
    thread_join(&simulation);
    return true;
}

static bool is_regular(const struct user_file *replay)
{
    return user_file_is_open(replay) && !replay->is_stream;
}

bool host_thread_run(struct host_thread *thread, struct host_ending *ending, struct error *error)
{
    struct user_file *replay = thread->options.replay;
    thread->is_resumable = is_regular(replay);
    thread->permissions = replay->permissions;
    thread->submitted = (struct submission){.due_ms = -WRITE_GAP_MS};
    struct autosave_options saving = {
        .file = replay, .appends = thread->is_resumable, .threaded = thread->options.threaded};
    if (user_file_is_open(replay) && (thread->autosave = autosave_start(&saving, error)) == NULL) {
        return false;
    }
    bool has_run = simulate(thread, error);

    *ending = (struct host_ending){
        .is_suspended =
            has_run && thread->is_resumable && host_lobby(thread->host)->phase == PHASE_PLAYING,
        .wants_rematch = host_wants_rematch(thread->host) && !signals_stop_requested(),
    };
    host_result(thread->host, &ending->result);
    if (ending->is_suspended) {
        submit_suspended(thread);
    }
    if (thread->autosave != NULL) {
        struct autosave_status status;
        ending->is_recorded =
            autosave_stop(thread->autosave, &status) && ending->result.has_started;
        ending->unsaved = status.failure;
        thread->autosave = NULL;
    }
    return has_run;
}

static struct host_options options_for_host(struct host_thread *thread)
{
    const struct host_thread_options *own = &thread->options;
    struct host_options options = {
        .game_count = own->game_count,
        .bot_name = own->settings->bot_name,
        .bot_count = own->settings->bot_count,
        .password = own->settings->password,
        .speed_pct = own->settings->speed_pct,
        .max_ticks = own->settings->max_ticks,
        .offers_rematch = !own->replay->is_stream,
        .is_resumable = is_regular(own->replay),
        .fill_secret = entropy_fill,
        .report = own->threaded ? queue_event : own->report,
        .context = own->threaded ? thread : own->context,
    };
    MEMORY_COPY(options.games, own->games, own->game_count);
    return options;
}

struct host_thread *host_thread_open(const struct host_thread_options *options,
                                     struct saved_match *saved, struct error *error)
{
    struct host_thread *thread = memory_new(1, sizeof *thread);
    thread->options = *options;
    if (!waker_open(&thread->waker, error)) {
        free(thread);
        return NULL;
    }
    queue_init(&thread->events, MAX_WAITING_EVENTS, sizeof(struct host_event));
    struct host_options hosting = options_for_host(thread);
    if (saved != NULL) {
        thread->host = host_resume(&hosting, saved->match, &saved->resume.save, error);
        saved->match = NULL;
    } else {
        thread->host = host_new(&hosting, error);
    }
    if (thread->host == NULL) {
        host_thread_close(thread);
        return NULL;
    }
    return thread;
}

void host_thread_close(struct host_thread *thread)
{
    if (thread->host != NULL) {
        for (int32_t connection = 0; connection < HOST_MAX_CONNECTIONS; connection++) {
            if (host_output(thread->host, connection) != NULL) {
                network_thread_disconnect(thread->options.network, connection);
            }
        }
        network_thread_flush(thread->options.network);
        host_free(thread->host);
    }
    queue_free(&thread->events);
    waker_close(&thread->waker);
    free(thread);
}

void host_thread_rematch(struct host_thread *thread, const struct host_game games[],
                         int32_t game_count)
{
    host_rematch(thread->host, games, game_count, is_regular(thread->options.replay));
}
