/* Times whole processes: this build of the program, and release 1.0 built with the same flags. */
#ifndef REDOUBT_TESTS_BENCH_COMMAND_H
#define REDOUBT_TESTS_BENCH_COMMAND_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* A program and its arguments. */
#define BENCH_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

struct bench_cost {
    double processor_ns; /* user and system, with that of every process that it started */
    double peak_mib;     /* resident; Linux gives no less than this process had at the start */
};

struct bench_command {
    const char *const *words; /* ending with NULL */
    const char *output;       /* the file that takes its standard output */
    struct bench_cost cost;   /* set to the median of its turns */
};

/* The path of this build. */
extern const char bench_program[];

/*
 * The path of release 1.0, which scripts/bench builds and names in REDOUBT_1_0. If there is none,
 * this prints the row of `work` as skipped, and returns NULL.
 */
const char *bench_release_1_0(const char *work);

/* Starts it and does not wait. */
pid_t bench_start(const char *const words[], const char *output);

/* Runs it to its end. Any exit status but 0 ends the benchmark. */
struct bench_cost bench_run(const char *const words[], const char *output);

/* Runs each command `turns` times, in turn, so that a busy machine slows all alike. */
void bench_hold_commands(struct bench_command commands[], int32_t count, int32_t turns);

bool bench_files_are_equal(const char *left, const char *right);

#endif
