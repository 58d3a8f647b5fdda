#include "sys/thread.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "base/macros.h"
#include "sys/clock.h"
#include "sys/file.h"

/* What a condition variable times its waits by. On macOS there is no choice. */
#ifdef HAVE_PTHREAD_CONDATTR_SETCLOCK
#define CONDITION_CLOCK CLOCK_MONOTONIC
#else
#define CONDITION_CLOCK CLOCK_REALTIME
#endif

enum {
    /* The default follows `ulimit -s`, which would count against a cap on address space. */
    STACK_BYTES = 2 << 20,

    /* Under such a cap, what to allow for a thread's stack and its work. */
    THREAD_BUDGET_BYTES = 32 << 20,

    DRAIN_BYTES = 256,
};

static atomic_bool has_abandoned;

int32_t thread_affordable_count(void)
{
    struct rlimit cap;
    if (getrlimit(RLIMIT_AS, &cap) != 0 || cap.rlim_cur == RLIM_INFINITY ||
        cap.rlim_cur / THREAD_BUDGET_BYTES >= INT32_MAX) {
        return INT32_MAX;
    }
    return cap.rlim_cur < THREAD_BUDGET_BYTES ? 1 : (int32_t)(cap.rlim_cur / THREAD_BUDGET_BYTES);
}

/* glibc reserves 64 MiB of address space for each thread that allocates, unless told to share. */
static void respect_memory_cap(void)
{
#ifdef M_ARENA_MAX
    if (thread_affordable_count() < INT32_MAX) {
        mallopt(M_ARENA_MAX, 1);
    }
#endif
}

static void *thread_main(void *argument)
{
    struct thread *thread = argument;
#ifdef HAVE_PTHREAD_SETNAME_NP
    pthread_setname_np(pthread_self(), thread->name);
#endif
    thread->run(thread->context);
    return NULL;
}

bool thread_start(struct thread *thread, const char *name, void (*run)(void *context),
                  void *context, struct error *error)
{
    /* The new thread blocks every signal but faults, which no other thread can handle for it. */
    static const int faults[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV};
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    for (int32_t i = 0; i < COUNT_OF(faults); i++) {
        sigdelset(&blocked, faults[i]);
    }
    *thread = (struct thread){.name = name, .run = run, .context = context};

    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, respect_memory_cap);

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    int cause = pthread_create(&thread->id, &attributes, thread_main, thread);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);

    thread->started = cause == 0;
    return thread->started ||
           error_set(error, "cannot start the %s thread: %s", name, strerror(cause));
}

void thread_join(struct thread *thread)
{
    if (thread->started) {
        pthread_join(thread->id, NULL);
        thread->started = false;
    }
}

void thread_abandon(struct thread *thread)
{
    pthread_detach(thread->id);
    thread->started = false;
    has_abandoned = true;
}

bool thread_was_abandoned(void)
{
    return has_abandoned;
}

int32_t thread_core_count(void)
{
#ifdef HAVE_SCHED_GETAFFINITY
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return CPU_COUNT(&allowed);
    }
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (int32_t)online : 1;
}

void monitor_init(struct monitor *monitor)
{
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
#ifdef HAVE_PTHREAD_CONDATTR_SETCLOCK
    pthread_condattr_setclock(&attributes, CONDITION_CLOCK);
#endif
    int result = pthread_mutex_init(&monitor->mutex, NULL);
    result |= pthread_cond_init(&monitor->changed, &attributes);
    assert(result == 0);
    pthread_condattr_destroy(&attributes);
}

void monitor_free(struct monitor *monitor)
{
    pthread_cond_destroy(&monitor->changed);
    pthread_mutex_destroy(&monitor->mutex);
}

void monitor_enter(struct monitor *monitor)
{
    pthread_mutex_lock(&monitor->mutex);
}

bool monitor_try_enter(struct monitor *monitor)
{
    return pthread_mutex_trylock(&monitor->mutex) == 0;
}

void monitor_leave(struct monitor *monitor)
{
    pthread_mutex_unlock(&monitor->mutex);
}

void monitor_notify(struct monitor *monitor)
{
    pthread_cond_broadcast(&monitor->changed);
}

static struct timespec condition_time_after(int64_t duration_ns)
{
    struct timespec now;
    clock_gettime(CONDITION_CLOCK, &now);
    int64_t fraction_ns = now.tv_nsec + duration_ns % CLOCK_NS_PER_SECOND;
    int64_t seconds = duration_ns / CLOCK_NS_PER_SECOND + fraction_ns / CLOCK_NS_PER_SECOND;
    return (struct timespec){
        .tv_sec = now.tv_sec + (time_t)seconds,
        .tv_nsec = (long)(fraction_ns % CLOCK_NS_PER_SECOND),
    };
}

bool monitor_wait(struct monitor *monitor, int64_t deadline_ns)
{
    if (deadline_ns == THREAD_FOREVER) {
        pthread_cond_wait(&monitor->changed, &monitor->mutex);
        return true;
    }
    int64_t now_ns = clock_now_ns();
    if (deadline_ns <= now_ns) {
        return false;
    }
    struct timespec end = condition_time_after(deadline_ns - now_ns);
    return pthread_cond_timedwait(&monitor->changed, &monitor->mutex, &end) != ETIMEDOUT ||
           clock_now_ns() < deadline_ns; /* the time of day can jump */
}

bool waker_open(struct waker *waker, struct error *error)
{
    int ends[2];
    if (pipe(ends) != 0) {
        return error_set(error, "cannot make a pipe: %s", strerror(errno));
    }
    for (int32_t i = 0; i < COUNT_OF(ends); i++) {
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
        fcntl(ends[i], F_SETFL, O_NONBLOCK);
    }
    *waker = (struct waker){.read_descriptor = ends[0], .write_descriptor = ends[1]};
    return true;
}

void waker_close(struct waker *waker)
{
    close(waker->read_descriptor);
    close(waker->write_descriptor);
}

void waker_wake(const struct waker *waker)
{
    /* The write fails only if the pipe is full, and then the reader will wake anyway. */
    int before = errno;
    file_write_all(waker->write_descriptor, "", 1);
    errno = before;
}

void waker_clear(const struct waker *waker)
{
    char bytes[DRAIN_BYTES];
    ssize_t count;
    do {
        count = read(waker->read_descriptor, bytes, sizeof bytes);
    } while (count == DRAIN_BYTES);
}
