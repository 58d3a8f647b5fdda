/* Named threads, and the two ways in which one waits for another: a monitor, and a waker. */
#ifndef REDOUBT_SYS_THREAD_H
#define REDOUBT_SYS_THREAD_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"

/* A deadline on clock_now_ns() that never comes. */
#define THREAD_FOREVER INT64_MAX

/* Zeroed, it is not running. It must not move while it runs. */
struct thread {
    bool started;
    pthread_t id;
    const char *name;
    void (*run)(void *context);
    void *context;
};

/* `name`, of at most 15 characters, shows in top and gdb. Signals go to the main thread alone. */
bool thread_start(struct thread *thread, const char *name, void (*run)(void *context),
                  void *context, struct error *error);

/* Does nothing to a thread that was not started. */
void thread_join(struct thread *thread);

/* Leaves a thread that will not end. Its `struct thread`, and all that it uses, must stay. */
void thread_abandon(struct thread *thread);

/* If so, end with _Exit(): exit() runs the destructors of libraries that the thread may be in. */
bool thread_was_abandoned(void);

/* How many processors this process may use; at least 1. */
int32_t thread_core_count(void);

/* How many threads have room to work under `ulimit -v`: at least 1, and INT32_MAX with no cap. */
int32_t thread_affordable_count(void);

/* A mutex, with the condition variable that its holders wait on. */
struct monitor {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
};

/* For a static one, whose holders never wait. */
#define MONITOR_INITIALIZER                                 \
    {                                                       \
        PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER \
    }

void monitor_init(struct monitor *monitor);
void monitor_free(struct monitor *monitor);
void monitor_enter(struct monitor *monitor);
void monitor_leave(struct monitor *monitor);

/* Never waits. For a crash handler, where the holder may never leave. */
bool monitor_try_enter(struct monitor *monitor);

/* Wakes every waiter. */
void monitor_notify(struct monitor *monitor);

/* Leaves, sleeps and enters again; it may wake spuriously. False once the deadline has passed. */
bool monitor_wait(struct monitor *monitor, int64_t deadline_ns);

/* The self-pipe trick: any thread, or a signal handler, wakes a thread that sleeps in poll(). */
struct waker {
    int read_descriptor; /* poll this for POLLIN */
    int write_descriptor;
};

bool waker_open(struct waker *waker, struct error *error);
void waker_close(struct waker *waker);

/* Never blocks, and is safe in a signal handler. */
void waker_wake(const struct waker *waker);

/* Forgets the wake-ups so far. Call it before looking for the work that they announce. */
void waker_clear(const struct waker *waker);

#endif
