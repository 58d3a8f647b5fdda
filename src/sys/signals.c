#include "sys/signals.h"

#include <assert.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/macros.h"
#include "base/memory.h"
#include "base/text.h"
#include "sys/file.h"
#include "sys/thread.h"

enum {
    MAX_CRASH_HOOKS = 8,
    MAX_FILES_TO_REMOVE = 4,
    RESERVE_BYTES = 1 << 20,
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
static const char *_Atomic files_to_remove[MAX_FILES_TO_REMOVE];
static char kept_lines[2 * FILE_PATH_BYTES];
static void *_Atomic reserve; /* freed so that the hooks have some memory to work in */
static int exhausted_status;

static void set_handler(int number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

static bool has_handler(int number, void (*handler)(int))
{
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 && action.sa_handler == handler;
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
        bool only_informs = caught[i].flag & (SIGNAL_RESIZE | SIGNAL_CONTINUE);
        if ((flags & caught[i].flag) && (only_informs || !has_handler(caught[i].number, SIG_IGN))) {
            set_handler(caught[i].number, on_signal);
        }
    }
    set_handler(SIGPIPE, SIG_IGN);
    return true;
}

static void remove_files_and_die(int number)
{
    for (int32_t i = 0; i < MAX_FILES_TO_REMOVE; i++) {
        const char *path = files_to_remove[i];
        if (path != NULL) {
            unlink(path);
        }
    }
    set_handler(number, SIG_DFL);
    raise(number);
}

static void replace_file_to_remove(const char *old, const char *path)
{
    for (int32_t i = 0; i < MAX_FILES_TO_REMOVE; i++) {
        if (files_to_remove[i] == old) {
            files_to_remove[i] = path;
            return;
        }
    }
}

void signals_remove_if_killed(const char *path)
{
    replace_file_to_remove(NULL, path);
    for (int32_t i = 0; i < COUNT_OF(caught); i++) {
        if ((caught[i].flag & SIGNAL_ANY_STOP) && has_handler(caught[i].number, SIG_DFL)) {
            set_handler(caught[i].number, remove_files_and_die);
        }
    }
}

void signals_forget_file(const char *path)
{
    replace_file_to_remove(path, NULL);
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
    if (has_handler(SIGTSTP, SIG_IGN)) {
        return;
    }
    struct sigaction before;
    sigaction(SIGTSTP, NULL, &before);
    set_handler(SIGTSTP, SIG_DFL);
    kill(whole_job ? 0 : getpid(), SIGTSTP);
    sigaction(SIGTSTP, &before, NULL);
}

static void run_crash_hooks(void)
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
}

static void print_last_words(const char *text)
{
    file_write_all(STDERR_FILENO, text, strlen(text));
}

void signals_report_kept(const char *what, const char *where)
{
    char safe[FILE_PATH_BYTES];
    size_t length = strlen(kept_lines);
    text_sanitize(safe, sizeof safe, where);
    text_format(kept_lines + length, sizeof kept_lines - length, "redoubt: %s is kept in %s\n",
                what, safe);
}

static void on_crash(int number)
{
    run_crash_hooks();
    print_last_words(kept_lines);
    set_handler(number, SIG_DFL);
    raise(number);
}

static void on_out_of_memory(void)
{
    free(atomic_exchange(&reserve, NULL));
    run_crash_hooks();
    print_last_words("redoubt: out of memory\n");
    print_last_words(kept_lines);
    _exit(exhausted_status);
}

void signals_handle_exhaustion(int exit_status)
{
    exhausted_status = exit_status;
    memory_on_exhausted(on_out_of_memory);
    reserve = memory_new(RESERVE_BYTES, 1);
    set_handler(SIGXFSZ, SIG_IGN);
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
