/* The real program: how soon it shows a game, what a second job gains, and what a login costs. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "support/bench_timer.h"
#include "support/host_process.h"
#include "support/scratch.h"
#include "support/usage.h"
#include "sys/clock.h"
#include "terminal/pty.h"

enum {
    STARTS = 9,
    TURNS = 7,
    LOGIN_SAMPLE_MS = 10000,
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
        buffer_free(&outputs[split]);
    }
    bench_report("sim --jobs 2", "one job", bench_median(ratios[TWO_JOBS], TURNS),
                 target_for_two_jobs);
    bench_figure("Two separate sims / one", bench_median(ratios[TWO_PROGRAMS], TURNS), "x");
}

static void report_login(struct pty *pty, const char *what)
{
    int64_t start_ms = clock_now_ms();
    struct usage before = usage_of(pty->pid);
    while (clock_now_ms() < start_ms + LOGIN_SAMPLE_MS) {
        pty_pump(pty, 10);
    }
    struct usage after = usage_of(pty->pid);
    double elapsed_ns = (double)(clock_now_ms() - start_ms) * CLOCK_NS_PER_MS;
    char work[64];
    text_format(work, sizeof work, "A login %s, %d columns: core", what, pty->emulator.columns);
    bench_figure(work, 100.0 * (double)(after.processor_ns - before.processor_ns) / elapsed_ns,
                 "%");
    text_format(work, sizeof work, "A login %s, %d columns: memory", what, pty->emulator.columns);
    bench_figure(work, (double)after.own_kibibytes / 1024, " MiB");
}

/* A bot's recording without its last line is a save, here in the middle of wave 21. */
static void cost_of_a_login(int columns, int rows)
{
    static const char make_save[] =
        "rm -rf root && mkdir -p root/players/ada/saves && \"$0\" sim --seed 1 --bot planner "
        "--max-ticks 18000 --record game && sed '$d' game >root/players/ada/saves/game.replay";
    struct pty *pty = pty_start(&(struct pty_setup){
        .program = "sh", .arguments = {"-c", make_save, BUILD_ROOT "/redoubt"}});
    bench_require(pty_await_exit(pty) == 0, "sim");
    pty_free(pty);

    struct host_process server = host_process_start_server("--root root");
    char address[ADDRESS_TEXT_BYTES];
    address_to_text(&server.address, address);
    pty = pty_start(&(struct pty_setup){
        .arguments = {"kiosk", "--root", "root", "--player", "ada", "--host", address},
        .columns = columns,
        .rows = rows});
    pty_await(pty, "Continue");
    report_login(pty, "at the title");
    pty_type(pty, ENTER);
    pty_await(pty, "PAUSED");
    pty_type(pty, "p");
    pty_await_gone(pty, "PAUSED");
    report_login(pty, "in a game");
    pty_free(pty);
    host_process_stop(&server);
}

int main(void)
{
    scratch_enter();
    bench_figure("Start-up to a game's first frame", first_frame_ms(), " ms");
    with_two_cores();
    cost_of_a_login(80, 24);
    cost_of_a_login(140, 45);
    return 0;
}
