/* The real program by the wall clock: how soon it shows a game, and what a second job gains. */
#include <string.h>

#include "support/bout.h"
#include "support/scratch.h"
#include "sys/clock.h"
#include "terminal/pty.h"

enum {
    STARTS = 9,
    TURNS = 3,
};

static const double target_for_two_jobs = 1.8;

/* The best of several, since anything slower is the machine's doing. */
static double first_frame_ms(void)
{
    int64_t best_ns = INT64_MAX;
    for (int start = 0; start < STARTS; start++) {
        int64_t start_ns = clock_now_ns();
        struct pty *pty = PTY("play", "--seed", "1");
        pty_await(pty, "Lives");
        int64_t ns = clock_now_ns() - start_ns;
        best_ns = ns < best_ns ? ns : best_ns;
        pty_free(pty);
    }
    return (double)best_ns / CLOCK_NS_PER_MS;
}

/*
 * The same games in three ways. Two programs share nothing but the machine, so they show the most
 * that its second core can give.
 */
enum way {
    ONE_JOB,
    TWO_JOBS,
    TWO_PROGRAMS,
    WAY_COUNT,
};

#define SIM "\"$0\" sim --bot simple --json 2>/dev/null "

static const char *const scripts[WAY_COUNT] = {
    [ONE_JOB] = SIM "--seeds 1..40 --jobs 1 >games && cksum <games",
    [TWO_JOBS] = SIM "--seeds 1..40 --jobs 2 >games && cksum <games",
    [TWO_PROGRAMS] = SIM "--seeds 1..20 --jobs 1 >first & " SIM
                         "--seeds 21..40 --jobs 1 >second && wait $! && cat first second | cksum",
};

static int64_t simulate_ns(enum way way, struct buffer *output)
{
    int64_t start_ns = clock_now_ns();
    struct pty *pty = pty_start(&(struct pty_setup){
        .program = "sh", .arguments = {"-c", scripts[way], BUILD_ROOT "/redoubt"}});
    bout_require(pty_await_exit(pty) == 0, "sim");
    int64_t ns = clock_now_ns() - start_ns;
    buffer_truncate(output, 0);
    buffer_append_text(output, pty_text(pty));
    pty_free(pty);
    return ns;
}

static void with_two_cores(void)
{
    struct buffer outputs[WAY_COUNT] = {{0}};
    int64_t best_ns[WAY_COUNT] = {INT64_MAX, INT64_MAX, INT64_MAX};
    for (int turn = 0; turn < TURNS; turn++) {
        for (enum way way = 0; way < WAY_COUNT; way++) {
            int64_t ns = simulate_ns(way, &outputs[way]);
            best_ns[way] = ns < best_ns[way] ? ns : best_ns[way];
            bout_require(strcmp(buffer_text(&outputs[way]), buffer_text(&outputs[ONE_JOB])) == 0,
                         scripts[way]);
        }
    }
    bout_report("sim --jobs 2", "one job", (double)best_ns[ONE_JOB] / (double)best_ns[TWO_JOBS],
                target_for_two_jobs);
    bout_figure("Two separate sims / one", (double)best_ns[ONE_JOB] / (double)best_ns[TWO_PROGRAMS],
                "x");
    for (enum way way = 0; way < WAY_COUNT; way++) {
        buffer_free(&outputs[way]);
    }
}

int main(void)
{
    scratch_enter();
    bout_figure("Start-up to a game's first frame", first_frame_ms(), " ms");
    with_two_cores();
    return 0;
}
