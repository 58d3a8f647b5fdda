#include "support/bench_timer.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "sys/clock.h"

enum {
    SHORTEST_TURN_NS = 5 * CLOCK_NS_PER_MS,
    WORK_BYTES = 128,
    CELL_BYTES = 32,
};

static double time_turn(const struct contender *contender, long runs)
{
    int64_t start_ns = clock_cpu_ns();
    for (long run = 0; run < runs; run++) {
        contender->run(contender->context);
    }
    return (double)(clock_cpu_ns() - start_ns);
}

static int compare_figures(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

double bench_median(double figures[], int count)
{
    qsort(figures, (size_t)count, sizeof figures[0], compare_figures);
    return figures[count / 2];
}

void bench_hold(struct contender contenders[], int count, int turns)
{
    double *times;
    long *runs;
    MEMORY_NEW(times, count * turns);
    MEMORY_NEW(runs, count);
    for (int turn = 0; turn < turns; turn++) {
        for (int index = 0; index < count; index++) {
            runs[index] += runs[index] == 0;
            double ns = time_turn(&contenders[index], runs[index]);
            while (turn == 0 && ns < SHORTEST_TURN_NS) {
                runs[index] *= 2;
                ns = time_turn(&contenders[index], runs[index]);
            }
            times[index * turns + turn] = ns / (double)runs[index];
        }
    }
    for (int index = 0; index < count; index++) {
        contenders[index].ns = bench_median(&times[index * turns], turns);
    }
    free(times);
    free(runs);
}

/* scripts/bench knows a row by its first mark. */
static void print_cells(const char *work, const char *target, const char *measured,
                        const char *verdict)
{
    printf("| %-44s %12s %12s  %s\n", work, target, measured, verdict);
    fflush(stdout);
}

/* To three figures, or to the unit. */
static void print_row(const char *work, const char *target, double figure, const char *unit,
                      const char *verdict)
{
    char measured[CELL_BYTES];
    text_format(measured, sizeof measured, "%.*f%s", (figure < 100) + (figure < 10), figure, unit);
    print_cells(work, target, measured, verdict);
}

void bench_report(const char *work, const char *rival, double ratio, double target)
{
    char against[WORK_BYTES];
    text_format(against, sizeof against, "%s / %s", work, rival);
    bench_at_least(against, ratio, "x", target);
}

void bench_at_least(const char *work, double figure, const char *unit, double least)
{
    char target[CELL_BYTES];
    text_format(target, sizeof target, ">= %g%s", least, unit);
    print_row(work, target, figure, unit, figure >= least ? "ok" : "MISS");
}

void bench_at_most(const char *work, double figure, const char *unit, double most)
{
    char target[CELL_BYTES];
    text_format(target, sizeof target, "<= %g%s", most, unit);
    print_row(work, target, figure, unit, figure <= most ? "ok" : "MISS");
}

void bench_figure(const char *work, double figure, const char *unit)
{
    print_row(work, "-", figure, unit, "-");
}

void bench_skip(const char *work)
{
    print_cells(work, "-", "-", "skipped");
}

void bench_require(bool agreed, const char *name)
{
    if (!agreed) {
        fprintf(stderr, "%s gave a different result\n", name);
        exit(EXIT_FAILURE);
    }
}
