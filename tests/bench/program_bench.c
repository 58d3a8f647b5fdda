/* The real program by the wall clock: how soon it shows a game, and what a second job gains. */
#include <stdlib.h>
#include <string.h>

#include "support/bench_timer.h"
#include "support/scratch.h"
#include "sys/clock.h"
#include "terminal/pty.h"

enum {
    STARTS = 9,
    TURNS = 7,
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
enum split {
    ONE_JOB,
    TWO_JOBS,
    TWO_PROGRAMS,
    SPLIT_COUNT,
};

#define SIM "\"$0\" sim --bot simple --json 2>/dev/null "

static const char *const scripts[SPLIT_COUNT] = {
    [ONE_JOB] = SIM "--seeds 1..40 --jobs 1 >games && cksum <games",
    [TWO_JOBS] = SIM "--seeds 1..40 --jobs 2 >games && cksum <games",
    [TWO_PROGRAMS] = SIM "--seeds 1..20 --jobs 1 >first & " SIM
                         "--seeds 21..40 --jobs 1 >second && wait $! && cat first second | cksum",
};

static int64_t simulate_ns(enum split split, struct buffer *output)
{
    int64_t start_ns = clock_now_ns();
    struct pty *pty = pty_start(&(struct pty_setup){
        .program = "sh", .arguments = {"-c", scripts[split], BUILD_ROOT "/redoubt"}});
    bench_require(pty_await_exit(pty) == 0, "sim");
    int64_t ns = clock_now_ns() - start_ns;
    buffer_truncate(output, 0);
    buffer_append_text(output, pty_text(pty));
    pty_free(pty);
    return ns;
}

static int compare_ratios(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

/* A shared machine's speed drifts, so each turn is its own ratio, and the median is taken. */
static void with_two_cores(void)
{
    struct buffer outputs[SPLIT_COUNT] = {{0}};
    double ratios[SPLIT_COUNT][TURNS];
    for (int turn = 0; turn < TURNS; turn++) {
        int64_t ns[SPLIT_COUNT];
        for (enum split split = 0; split < SPLIT_COUNT; split++) {
            ns[split] = simulate_ns(split, &outputs[split]);
            ratios[split][turn] = (double)ns[ONE_JOB] / (double)ns[split];
            bench_require(strcmp(buffer_text(&outputs[split]), buffer_text(&outputs[ONE_JOB])) == 0,
                          scripts[split]);
        }
    }
    for (enum split split = 0; split < SPLIT_COUNT; split++) {
        qsort(ratios[split], TURNS, sizeof ratios[split][0], compare_ratios);
        buffer_free(&outputs[split]);
    }
    bench_report("sim --jobs 2", "one job", ratios[TWO_JOBS][TURNS / 2], target_for_two_jobs);
    bench_figure("Two separate sims / one", ratios[TWO_PROGRAMS][TURNS / 2], "x");
}

int main(void)
{
    scratch_enter();
    bench_figure("Start-up to a game's first frame", first_frame_ms(), " ms");
    with_two_cores();
    return 0;
}
