/*
 * The simulation thread, and what passes to and from it:
 *
 *     the screen --requests--> simulation <--fields--> path thread
 *          ^------- newest frame ----+
 *
 * It is a fixed-timestep loop that knows no rules: a driver says what a tick and a request do, so
 * that a game and a replay both run on it. Without threads the same driver is called, in the same
 * order, from within pipeline_send() and pipeline_take().
 */
#ifndef REDOUBT_RUNTIME_PIPELINE_H
#define REDOUBT_RUNTIME_PIPELINE_H

#include "model/frame.h"
#include "runtime/path_thread.h"
#include "sys/thread.h"

enum pipeline_request_kind {
    PIPELINE_PACE,    /* `value` is the speed in percent; 0 pauses */
    PIPELINE_STEP,    /* one tick */
    PIPELINE_COMMAND, /* for the driver; a call of a wave names it in `value`, or has 0 for any */
    PIPELINE_CUSTOM, /* for the driver, which gives `code` and `value` their meaning: a seek, say */
    PIPELINE_HOLD,   /* for pipeline_handle_here() alone */
};

struct pipeline_request {
    enum pipeline_request_kind kind;
    struct command command;
    int32_t code;
    int32_t value;
};

/* Until the pipeline stops, all of this belongs to the simulation thread. */
struct driver {
    void *context;

    /* The driver gives it to frame_observe() as the board changes, and fills its notes. */
    struct frame *observer;

    /* The board to show. PIPELINE_CUSTOM may replace it with one of the same setup and content. */
    struct board *(*board)(void *context);

    /* Runs a tick. False if there is none to run, which pauses until the next request. */
    bool (*step)(void *context);

    void (*handle)(void *context, const struct pipeline_request *request);

    /*
     * Optional: comes before each tick, and may wait a few milliseconds for what that needs. False
     * puts the tick off. It is then tried again and again, even in a pause, with a frame each time.
     */
    bool (*prepare)(void *context);

    /* Optional: comes with each frame. The speed is 0 while no ticks run. */
    void (*report)(void *context, int32_t speed_pct);
};

struct pipeline;

/*
 * Starts paused, with a first frame ready. Each later one wakes `waker`. Given a path thread it
 * starts the simulation thread; given NULL, it runs inline.
 */
struct pipeline *pipeline_start(const struct driver *driver, struct path_thread *path,
                                const struct waker *waker, struct error *error);

/* Handles the requests sent so far, then ends and frees it. */
void pipeline_stop(struct pipeline *pipeline);

/* Requests are handled in order, and a frame follows. It blocks while the queue is full. */
void pipeline_send(struct pipeline *pipeline, const struct pipeline_request *request);

/*
 * The same for a PIPELINE_CUSTOM request, but the driver handles it on this thread while the
 * simulation thread waits. So long work can show its progress.
 */
void pipeline_handle_here(struct pipeline *pipeline, const struct pipeline_request *request);

/* Returns once the requests sent so far are handled. */
void pipeline_await(struct pipeline *pipeline);

/* Swaps the newest frame into `frame`, if there is one since the last. */
bool pipeline_take(struct pipeline *pipeline, struct frame *frame);

/*
 * Says that the screen can show no frame before that time, or 0 if it does not know. Above normal
 * speed, ticks then wait for up to a tenth of a second and run as one batch, so that no frame is
 * copied, and no screen woken, for nothing. The game's speed and its requests are not affected.
 */
void pipeline_want_frame_at(struct pipeline *pipeline, int64_t time_ms);

/* When pipeline_take() must next be called though nothing wakes the caller; or INT64_MAX. */
int64_t pipeline_deadline_ms(const struct pipeline *pipeline);

#endif
