#include "runtime/path_thread.h"

#include <assert.h>
#include <stdlib.h>

#include "base/memory.h"
#include "sys/thread.h"

enum job_state {
    JOB_NONE,
    JOB_WAITING,
    JOB_RUNNING,
    JOB_DONE,
};

struct path_thread {
    struct thread thread;
    const struct waker *waker;

    struct monitor monitor; /* guards the rest */
    struct field_job field;
    enum job_state field_state;
    struct preview *preview;
    enum job_state preview_state;
    bool is_stopping;
};

/* These two are called inside the monitor, which they leave for the search. */
static void run_field(struct path_thread *path)
{
    path->field_state = JOB_RUNNING;
    monitor_leave(&path->monitor);
    field_compute(path->field.field, path->field.grid, path->field.goal);
    monitor_enter(&path->monitor);
    path->field_state = JOB_NONE;
    monitor_notify(&path->monitor);
}

static void run_preview(struct path_thread *path)
{
    path->preview_state = JOB_RUNNING;
    monitor_leave(&path->monitor);
    preview_compute(path->preview);
    monitor_enter(&path->monitor);
    path->preview_state = JOB_DONE;
    monitor_notify(&path->monitor);
    if (path->waker != NULL) {
        waker_wake(path->waker);
    }
}

static void path_main(void *context)
{
    struct path_thread *path = context;
    monitor_enter(&path->monitor);
    for (;;) {
        if (path->field_state == JOB_WAITING) {
            run_field(path);
        } else if (path->preview_state == JOB_WAITING) {
            run_preview(path);
        } else if (path->is_stopping) {
            break;
        } else {
            monitor_wait(&path->monitor, THREAD_FOREVER);
        }
    }
    monitor_leave(&path->monitor);
}

struct path_thread *path_thread_start(const struct waker *waker, struct error *error)
{
    struct path_thread *path;
    MEMORY_NEW(path, 1);
    path->waker = waker;
    monitor_init(&path->monitor);
    if (!thread_start(&path->thread, "path", path_main, path, error)) {
        path_thread_stop(path);
        return NULL;
    }
    return path;
}

struct preview *path_thread_stop(struct path_thread *path)
{
    monitor_enter(&path->monitor);
    path->is_stopping = true;
    monitor_notify(&path->monitor);
    monitor_leave(&path->monitor);
    thread_join(&path->thread);

    struct preview *preview = path_thread_take_preview(path);
    monitor_free(&path->monitor);
    free(path);
    return preview;
}

static void start_field(void *context, struct field_job job)
{
    struct path_thread *path = context;
    monitor_enter(&path->monitor);
    assert(path->field_state == JOB_NONE);
    path->field = job;
    path->field_state = JOB_WAITING;
    monitor_notify(&path->monitor);
    monitor_leave(&path->monitor);
}

static void join_field(void *context)
{
    struct path_thread *path = context;
    monitor_enter(&path->monitor);
    /* If the path thread is busy with a preview, compute the field here instead of waiting. */
    if (path->field_state == JOB_WAITING && path->preview_state == JOB_RUNNING) {
        run_field(path);
    }
    while (path->field_state != JOB_NONE) {
        monitor_wait(&path->monitor, THREAD_FOREVER);
    }
    monitor_leave(&path->monitor);
}

void path_thread_attach(struct path_thread *path, struct board *board)
{
    board->hooks.start_field = path != NULL ? start_field : NULL;
    board->hooks.join_field = path != NULL ? join_field : NULL;
    board->hooks.context = path;
}

void path_thread_preview(struct path_thread *path, struct preview *preview)
{
    monitor_enter(&path->monitor);
    assert(path->preview_state == JOB_NONE);
    path->preview = preview;
    path->preview_state = JOB_WAITING;
    monitor_notify(&path->monitor);
    monitor_leave(&path->monitor);
}

struct preview *path_thread_take_preview(struct path_thread *path)
{
    struct preview *preview = NULL;
    monitor_enter(&path->monitor);
    if (path->preview_state == JOB_DONE) {
        preview = path->preview;
        path->preview_state = JOB_NONE;
    }
    monitor_leave(&path->monitor);
    return preview;
}

struct preview *path_thread_await_preview(struct path_thread *path)
{
    monitor_enter(&path->monitor);
    while (path->preview_state == JOB_WAITING || path->preview_state == JOB_RUNNING) {
        monitor_wait(&path->monitor, THREAD_FOREVER);
    }
    monitor_leave(&path->monitor);
    return path_thread_take_preview(path);
}
