#include "support/bench_command.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "support/bench_timer.h"

extern char **environ; /* NOLINT(readability-redundant-declaration) */

const char bench_program[] = BUILD_ROOT "/redoubt";

const char *bench_release_1_0(const char *work)
{
    const char *path = getenv("REDOUBT_1_0");
    if (path == NULL) {
        bench_skip(work);
    }
    return path;
}

pid_t bench_start(const char *const words[], const char *output)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output, O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
    pid_t pid = 0;
    bench_require(posix_spawnp(&pid, words[0], &actions, NULL, (char *const *)words, environ) == 0,
                  words[0]);
    posix_spawn_file_actions_destroy(&actions);
    return pid;
}

static double processor_ns(const struct rusage *usage)
{
    return 1e9 * (double)(usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) +
           1e3 * (double)(usage->ru_utime.tv_usec + usage->ru_stime.tv_usec);
}

struct bench_cost bench_run(const char *const words[], const char *output)
{
    struct rusage usage;
    int status = 0;
    bench_require(wait4(bench_start(words, output), &status, 0, &usage) > 0 && status == 0,
                  words[0]);
    return (struct bench_cost){processor_ns(&usage), (double)usage.ru_maxrss / 1024};
}

void bench_hold_commands(struct bench_command commands[], int32_t count, int32_t turns)
{
    double *times;
    double *peaks;
    MEMORY_NEW(times, count * turns);
    MEMORY_NEW(peaks, count * turns);
    for (int32_t turn = 0; turn < turns; turn++) {
        for (int32_t i = 0; i < count; i++) {
            struct bench_cost cost = bench_run(commands[i].words, commands[i].output);
            times[i * turns + turn] = cost.processor_ns;
            peaks[i * turns + turn] = cost.peak_mib;
        }
    }
    for (int32_t i = 0; i < count; i++) {
        commands[i].cost = (struct bench_cost){bench_median(&times[i * turns], turns),
                                               bench_median(&peaks[i * turns], turns)};
    }
    free(times);
    free(peaks);
}

bool bench_files_are_equal(const char *left, const char *right)
{
    int status = 0;
    return waitpid(bench_start(BENCH_WORDS("cmp", left, right), "/dev/null"), &status, 0) > 0 &&
           status == 0;
}
