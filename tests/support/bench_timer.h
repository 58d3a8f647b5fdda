/*
 * Times several ways of doing one job. They take turns, so that a busy or throttled machine slows
 * all alike, and are charged processor time, so that waiting for a core costs nothing.
 */
#ifndef REDOUBT_TESTS_BENCH_TIMER_H
#define REDOUBT_TESTS_BENCH_TIMER_H

#include <stdbool.h>

struct contender {
    const char *name;
    void (*run)(void *context);
    void *context;
    double ns; /* set to the median of its turns, for one run */
};

/* Sorts the figures. */
double bench_median(double figures[], int count);

/* A quick contender is run many times a turn, to outlast the clock's grain. */
void bench_hold(struct contender contenders[], int count, int turns);

/*
 * Each of these prints a row of the table with which scripts/bench ends: the work, the target, the
 * figure, and "ok" or "MISS". A `unit` follows its number as it is: "x", "%", " ms".
 */
void bench_report(const char *work, const char *rival, double ratio, double target);
void bench_at_least(const char *work, double figure, const char *unit, double least);
void bench_at_most(const char *work, double figure, const char *unit, double most);
void bench_figure(const char *work, double figure, const char *unit); /* with no target */

/* The row of work that could not be measured. */
void bench_skip(const char *work);

/* Ends the program: figures for contenders that disagree mean nothing. */
void bench_require(bool agreed, const char *name);

#endif
