/* Rates with their 95% confidence intervals, all in percent. */
#ifndef REDOUBT_SIM_STATS_INTERVAL_H
#define REDOUBT_SIM_STATS_INTERVAL_H

#include <stdint.h>

struct interval {
    double value;
    double low;
    double high;
};

/* 0 if `whole` is. */
double percent_of(int64_t part, int64_t whole);

/* Wilson's score interval, which unlike the normal one holds near 0% and 100%. `trials` > 0. */
struct interval interval_of_rate(int64_t successes, int64_t trials);

/*
 * The change in a rate over the same `pairs` of trials, of which some were gained and some lost:
 * Agresti and Min's interval, which adds half a pair of each of the four sorts. `pairs` > 0.
 */
struct interval interval_of_change(int64_t gained, int64_t lost, int64_t pairs);

#endif
