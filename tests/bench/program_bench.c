/* The real program by the wall clock: how soon it shows a game, and what a second job gains. */
#include <string.h>

#include "support/contest.h"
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

static int64_t simulate_ns(const char *jobs, struct buffer *output)
{
    int64_t start_ns = clock_now_ns();
    struct pty *pty =
        pty_start(&(struct pty_setup){.program = "sh",
                                      .arguments = {"-c",
                                                    "\"$0\" sim --bot simple --seeds 1..40 --json "
                                                    "--jobs $1 2>/dev/null >games && cksum <games",
                                                    BUILD_ROOT "/redoubt", jobs}});
    contest_require(pty_await_exit(pty) == 0, "sim");
    int64_t ns = clock_now_ns() - start_ns;
    buffer_truncate(output, 0);
    buffer_append_text(output, pty_text(pty));
    pty_free(pty);
    return ns;
}

int main(void)
{
    scratch_enter();
    contest_figure("Start-up to a game's first frame", first_frame_ms(), " ms");

    static const char *const jobs[] = {"1", "2"};
    struct buffer outputs[2] = {{0}};
    int64_t best_ns[2] = {INT64_MAX, INT64_MAX};
    for (int turn = 0; turn < 2 * TURNS; turn++) {
        int64_t ns = simulate_ns(jobs[turn % 2], &outputs[turn % 2]);
        best_ns[turn % 2] = ns < best_ns[turn % 2] ? ns : best_ns[turn % 2];
    }
    contest_require(strcmp(buffer_text(&outputs[0]), buffer_text(&outputs[1])) == 0, "--jobs 2");
    contest_report("sim --jobs 2", "one job", (double)best_ns[0] / (double)best_ns[1],
                   target_for_two_jobs);
    buffer_free(&outputs[0]);
    buffer_free(&outputs[1]);
    return 0;
}
