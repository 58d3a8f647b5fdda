#include "sys/signals.h"

#include <assert.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#include "base/macros.h"
#include "sys/thread.h"

enum {
    MAX_CRASH_HOOKS = 4,
};

static const struct {
    int number;
    enum signal_flag flag;
} caught[] = {
    {SIGINT, SIGNAL_INTERRUPT}, {SIGQUIT, SIGNAL_INTERRUPT}, {SIGTERM, SIGNAL_TERMINATE},
    {SIGHUP, SIGNAL_HANG_UP},   {SIGWINCH, SIGNAL_RESIZE},   {SIGTSTP, SIGNAL_SUSPEND},
    {SIGCONT, SIGNAL_CONTINUE},
};

static struct waker waker = {-1, -1};
static _Atomic uint32_t pending;
static atomic_int stop_number;
static void (*crash_hooks[MAX_CRASH_HOOKS])(void);
static _Atomic int32_t crash_hook_count;

static void set_handler(int number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

static void on_signal(int number)
{
    for (int32_t i = 0; i < COUNT_OF(caught); i++) {
        if (caught[i].number == number) {
            atomic_fetch_or(&pending, caught[i].flag);
            if (caught[i].flag & SIGNAL_ANY_STOP) {
                stop_number = number == SIGQUIT ? SIGINT : number; /* no core dump */
            }
        }
    }
    waker_wake(&waker);
}

bool signals_catch(uint32_t flags, struct error *error)
{
    if (waker.read_descriptor < 0 && !waker_open(&waker, error)) {
        return false;
    }
    for (int32_t i = 0; i < COUNT_OF(caught); i++) {
        if (flags & caught[i].flag) {
            set_handler(caught[i].number, on_signal);
        }
    }
    set_handler(SIGPIPE, SIG_IGN);
    return true;
}

void signals_ignore_hang_up(void)
{
    set_handler(SIGHUP, SIG_IGN);
}

int signals_descriptor(void)
{
    return waker.read_descriptor;
}

uint32_t signals_take(void)
{
    waker_clear(&waker);
    return atomic_exchange(&pending, 0);
}

bool signals_stop_requested(void)
{
    return stop_number != 0;
}

void signals_die_if_stopped(void)
{
    int number = stop_number;
    if (number != 0) {
        fflush(NULL);
        set_handler(number, SIG_DFL);
        raise(number);
    }
}

void signals_suspend(bool whole_job)
{
    struct sigaction before;
    sigaction(SIGTSTP, NULL, &before);
    set_handler(SIGTSTP, SIG_DFL);
    kill(whole_job ? 0 : getpid(), SIGTSTP);
    sigaction(SIGTSTP, &before, NULL);
}

static void on_crash(int number)
{
    /* A second thread often crashes too. It is parked here, or it would kill the process early. */
    static atomic_flag is_crashing = ATOMIC_FLAG_INIT;
    static _Thread_local bool is_first_to_crash;
    if (!is_first_to_crash && atomic_flag_test_and_set(&is_crashing)) {
        for (;;) {
            pause();
        }
    }
    is_first_to_crash = true;
    alarm(SIGNALS_CRASH_LIMIT_SECONDS);
    /* Each hook is popped before it runs, so one that crashes in turn does not run again. */
    for (int32_t i = --crash_hook_count; i >= 0; i = --crash_hook_count) {
        crash_hooks[i]();
    }
    set_handler(number, SIG_DFL);
    raise(number);
}

void signals_on_crash(void (*hook)(void))
{
    static const int fatal[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV};
    for (int32_t i = 0; i < crash_hook_count; i++) {
        if (crash_hooks[i] == hook) {
            return;
        }
    }
    assert(crash_hook_count < MAX_CRASH_HOOKS);
    crash_hooks[crash_hook_count] = hook;
    crash_hook_count++;
    for (int32_t i = 0; i < COUNT_OF(fatal); i++) {
        set_handler(fatal[i], on_crash);
    }
}
