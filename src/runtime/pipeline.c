#include "runtime/pipeline.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"
#include "sys/clock.h"
#include "sys/queue.h"

enum {
    MAX_WAITING_REQUESTS = 256,
    NORMAL_SPEED_PCT = 100,
    NORMAL_TICK_NS = CLOCK_NS_PER_SECOND / TICKS_PER_SECOND,

    /* Faster ticks than this run in batches, since nobody could see a frame for each. */
    BATCH_NS = 25 * CLOCK_NS_PER_MS,

    /* The longest that a tick which is due waits for the screen to want a frame. */
    MAX_DEFERRAL_NS = 100 * CLOCK_NS_PER_MS,

    /* A machine that falls further behind slows the game, and does not race to catch up. */
    MAX_LAG_NS = 250 * CLOCK_NS_PER_MS,

    /* The time shown for a tick is an exponential moving average over about this many. */
    TICK_TIME_SMOOTHING = 16,
};

struct pipeline {
    struct path_thread *path;
    const struct waker *waker;
    struct thread thread;
    struct queue requests;
    int64_t sent_count;
    _Atomic int64_t frame_wanted_ns;

    /* Used only by the simulation thread. */
    struct driver driver;
    int64_t handled_count;
    int32_t speed_pct;
    bool is_stalled;
    bool owes_tick;     /* the driver has put it off */
    bool has_owed_tick; /* at any time */
    int64_t next_tick_ns;
    int64_t next_batch_ns;

    struct monitor monitor; /* guards the rest */
    struct frame newest;
    int64_t published_count; /* of requests that the frame reflects */
    bool has_frame;
    bool is_held; /* the simulation thread has lent the driver to the screen's thread */
    bool is_stopping;
};

static int64_t later(int64_t a_ns, int64_t b_ns)
{
    return a_ns > b_ns ? a_ns : b_ns;
}

static struct board *board_of(const struct pipeline *pipeline)
{
    return pipeline->driver.board(pipeline->driver.context);
}

static bool is_running(const struct pipeline *pipeline)
{
    return pipeline->speed_pct > 0 && !pipeline->is_stalled;
}

static void publish(struct pipeline *pipeline)
{
    monitor_enter(&pipeline->monitor);
    frame_publish(&pipeline->newest, pipeline->driver.observer, board_of(pipeline));
    bool was_taken = !pipeline->has_frame;
    pipeline->has_frame = true;
    pipeline->published_count = pipeline->handled_count;
    monitor_notify(&pipeline->monitor);
    monitor_leave(&pipeline->monitor);
    if (was_taken) {
        waker_wake(pipeline->waker);
    }
    const struct driver *driver = &pipeline->driver;
    if (driver->report != NULL) {
        driver->report(driver->context, is_running(pipeline) ? pipeline->speed_pct : 0);
    }
}

static int64_t tick_period_ns(const struct pipeline *pipeline)
{
    return (int64_t)NORMAL_TICK_NS * NORMAL_SPEED_PCT / pipeline->speed_pct;
}

/* The path thread is attached only for the call, so no board is left pointing to a stopped one. */
static void step(struct pipeline *pipeline)
{
    const struct driver *driver = &pipeline->driver;
    pipeline->owes_tick = driver->prepare != NULL && !driver->prepare(driver->context);
    if (pipeline->owes_tick) {
        pipeline->has_owed_tick = true;
        return;
    }
    int64_t start_ns = clock_now_ns();
    path_thread_attach(pipeline->path, board_of(pipeline));
    pipeline->is_stalled = !driver->step(driver->context);
    path_thread_attach(NULL, board_of(pipeline));

    int32_t *mean_ns = &driver->observer->notes.tick_ns;
    *mean_ns += (int_saturate(clock_now_ns() - start_ns) - *mean_ns) / TICK_TIME_SMOOTHING;
}

static void set_held(struct pipeline *pipeline, bool is_held)
{
    monitor_enter(&pipeline->monitor);
    pipeline->is_held = is_held;
    monitor_notify(&pipeline->monitor);
    monitor_leave(&pipeline->monitor);
}

static void await_held(struct pipeline *pipeline, bool is_held)
{
    monitor_enter(&pipeline->monitor);
    while (pipeline->is_held != is_held) {
        monitor_wait(&pipeline->monitor, THREAD_FOREVER);
    }
    monitor_leave(&pipeline->monitor);
}

static void handle_request(struct pipeline *pipeline, const struct pipeline_request *request)
{
    bool was_running = is_running(pipeline);
    pipeline->handled_count++;
    pipeline->is_stalled = false;
    switch (request->kind) {
    case PIPELINE_PACE:
        pipeline->speed_pct = request->value;
        break;
    case PIPELINE_STEP:
        step(pipeline);
        break;
    case PIPELINE_COMMAND:
        path_thread_attach(pipeline->path, board_of(pipeline));
        pipeline->driver.handle(pipeline->driver.context, request);
        path_thread_attach(NULL, board_of(pipeline));
        break;
    case PIPELINE_CUSTOM:
        pipeline->driver.handle(pipeline->driver.context, request);
        break;
    case PIPELINE_HOLD:
        set_held(pipeline, true);
        await_held(pipeline, false);
        break;
    }
    if (is_running(pipeline) && !was_running) {
        pipeline->next_tick_ns = clock_now_ns() + tick_period_ns(pipeline);
    }
}

/*
 * Whether the next batch waits until the screen can show its frame. Ticks at normal speed keep to
 * their own times. A driver that puts a tick off loses the rest of the batch, so its batches stay
 * short.
 */
static bool can_defer_to(const struct pipeline *pipeline, int64_t wanted_ns)
{
    return pipeline->speed_pct > NORMAL_SPEED_PCT && !pipeline->has_owed_tick &&
           wanted_ns <= pipeline->next_tick_ns + MAX_DEFERRAL_NS;
}

static int64_t deadline_ns(const struct pipeline *pipeline)
{
    if (pipeline->owes_tick) {
        return pipeline->next_batch_ns;
    }
    if (!is_running(pipeline)) {
        return THREAD_FOREVER;
    }
    int64_t due_ns = later(pipeline->next_tick_ns, pipeline->next_batch_ns);
    int64_t wanted_ns = pipeline->frame_wanted_ns;
    return can_defer_to(pipeline, wanted_ns) ? later(due_ns, wanted_ns) : due_ns;
}

/* Returns whether any ran. It stops after BATCH_NS, however many are due, to let requests in. */
static bool run_due_ticks(struct pipeline *pipeline)
{
    int64_t now_ns = clock_now_ns();
    if (now_ns < deadline_ns(pipeline)) {
        return false;
    }
    if (pipeline->owes_tick) {
        pipeline->next_batch_ns = now_ns + BATCH_NS;
        step(pipeline);
        pipeline->next_tick_ns = now_ns + (is_running(pipeline) ? tick_period_ns(pipeline) : 0);
        return true;
    }
    if (now_ns - pipeline->next_tick_ns > MAX_LAG_NS) {
        pipeline->next_tick_ns = now_ns - MAX_LAG_NS;
    }
    pipeline->next_batch_ns = now_ns + BATCH_NS;
    do {
        step(pipeline);
        pipeline->next_tick_ns += tick_period_ns(pipeline);
    } while (is_running(pipeline) && !pipeline->owes_tick && pipeline->next_tick_ns <= now_ns &&
             clock_now_ns() < pipeline->next_batch_ns);
    return true;
}

static bool is_stopping(struct pipeline *pipeline)
{
    monitor_enter(&pipeline->monitor);
    bool stopping = pipeline->is_stopping;
    monitor_leave(&pipeline->monitor);
    return stopping;
}

static void simulation_main(void *context)
{
    struct pipeline *pipeline = context;
    for (bool is_last_round = false; !is_last_round;) {
        /* Read first: the queue is closed by then, so this round takes all that is left in it. */
        is_last_round = is_stopping(pipeline);
        struct pipeline_request request;
        int32_t handled = 0;
        while (handled < MAX_WAITING_REQUESTS &&
               queue_pop(&pipeline->requests, &request,
                         handled > 0 ? QUEUE_NOW : deadline_ns(pipeline))) {
            handle_request(pipeline, &request);
            handled++;
        }
        if (!is_last_round && (run_due_ticks(pipeline) || handled > 0)) {
            publish(pipeline);
        }
    }
}

struct pipeline *pipeline_start(const struct driver *driver, struct path_thread *path,
                                const struct waker *waker, struct error *error)
{
    struct pipeline *pipeline;
    MEMORY_NEW(pipeline, 1);
    pipeline->driver = *driver;
    pipeline->path = path;
    pipeline->waker = waker;
    monitor_init(&pipeline->monitor);
    queue_init(&pipeline->requests, MAX_WAITING_REQUESTS, sizeof(struct pipeline_request));
    publish(pipeline);
    if (path != NULL && !thread_start(&pipeline->thread, "sim", simulation_main, pipeline, error)) {
        pipeline_stop(pipeline);
        return NULL;
    }
    return pipeline;
}

void pipeline_stop(struct pipeline *pipeline)
{
    monitor_enter(&pipeline->monitor);
    pipeline->is_stopping = true;
    queue_close(&pipeline->requests);
    monitor_leave(&pipeline->monitor);
    thread_join(&pipeline->thread);

    queue_free(&pipeline->requests);
    monitor_free(&pipeline->monitor);
    frame_free(&pipeline->newest);
    free(pipeline);
}

void pipeline_send(struct pipeline *pipeline, const struct pipeline_request *request)
{
    pipeline->sent_count++;
    if (pipeline->path != NULL) {
        queue_push(&pipeline->requests, request, THREAD_FOREVER);
    } else {
        handle_request(pipeline, request);
        publish(pipeline);
    }
}

void pipeline_handle_here(struct pipeline *pipeline, const struct pipeline_request *request)
{
    if (pipeline->path == NULL) {
        pipeline_send(pipeline, request);
        return;
    }
    pipeline_send(pipeline, &(struct pipeline_request){.kind = PIPELINE_HOLD});
    await_held(pipeline, true);
    pipeline->driver.handle(pipeline->driver.context, request);
    set_held(pipeline, false);
}

void pipeline_await(struct pipeline *pipeline)
{
    monitor_enter(&pipeline->monitor);
    while (pipeline->published_count < pipeline->sent_count) {
        monitor_wait(&pipeline->monitor, THREAD_FOREVER);
    }
    monitor_leave(&pipeline->monitor);
}

bool pipeline_take(struct pipeline *pipeline, struct frame *frame)
{
    if (pipeline->path == NULL && run_due_ticks(pipeline)) {
        publish(pipeline);
    }
    monitor_enter(&pipeline->monitor);
    bool has_frame = pipeline->has_frame;
    if (has_frame) {
        frame_take(frame, &pipeline->newest);
        pipeline->has_frame = false;
    }
    monitor_leave(&pipeline->monitor);
    return has_frame;
}

void pipeline_want_frame_at(struct pipeline *pipeline, int64_t time_ms)
{
    pipeline->frame_wanted_ns = time_ms * CLOCK_NS_PER_MS;
}

int64_t pipeline_deadline_ms(const struct pipeline *pipeline)
{
    if (pipeline->path != NULL || deadline_ns(pipeline) == THREAD_FOREVER) {
        return INT64_MAX;
    }
    return (deadline_ns(pipeline) + CLOCK_NS_PER_MS - 1) / CLOCK_NS_PER_MS;
}
