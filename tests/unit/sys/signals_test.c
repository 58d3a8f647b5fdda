#include "sys/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/harness.h"
#include "support/scratch.h"
#include "sys/clock.h"
#include "sys/file.h"
#include "sys/thread.h"

static atomic_bool is_rescuing;
static atomic_bool is_crashing_too;

static void crash_too(void *context)
{
    (void)context;
    while (!is_rescuing) {
        clock_sleep_ms(1);
    }
    is_crashing_too = true;
    raise(SIGILL);
}

/* As slow as a disk, so that the other thread has time to do its worst. */
static void rescue(void)
{
    struct error error;
    is_rescuing = true;
    while (!is_crashing_too) {
        clock_sleep_ms(1);
    }
    clock_sleep_ms(50);
    file_write("rescued", "", 0, &error);
}

TEST(a_second_thread_that_crashes_does_not_cut_the_rescue_short)
{
    scratch_enter();
    pid_t child = fork();
    if (child == 0) {
        struct thread thread;
        struct error error;
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        signals_on_crash(rescue);
        thread_start(&thread, "other", crash_too, NULL, &error);
        abort();
    }
    int status;
    ck_assert(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
    ck_assert_int_eq(WTERMSIG(status), SIGABRT);
    ck_assert_int_eq(file_describe("rescued").kind, FILE_REGULAR);
}
