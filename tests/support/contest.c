#include "support/contest.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "sys/clock.h"

enum {
    SHORTEST_TURN_NS = 5 * CLOCK_NS_PER_MS,
};

static double time_turn(const struct contender *contender, long runs)
{
    int64_t start_ns = clock_cpu_ns();
    for (long run = 0; run < runs; run++) {
        contender->run(contender->context);
    }
    return (double)(clock_cpu_ns() - start_ns);
}

static int compare_times(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

void contest_hold(struct contender contenders[], int count, int turns)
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
        qsort(&times[index * turns], (size_t)turns, sizeof times[0], compare_times);
        contenders[index].ns = times[index * turns + turns / 2];
    }
    free(times);
    free(runs);
}

void contest_report(const char *work, const char *rival, double ratio, double target)
{
    printf("%-34s %-20s %8.1fx  target %gx%s\n", work, rival, ratio, target,
           ratio < target ? "  MISSED" : "");
    fflush(stdout);
}

void contest_require(bool agreed, const char *name)
{
    if (!agreed) {
        fprintf(stderr, "%s gave a different result\n", name);
        exit(EXIT_FAILURE);
    }
}
