/* Rates with their 95% confidence intervals, all in percent. */
#ifndef REDOUBT_SIM_STATS_H
#define REDOUBT_SIM_STATS_H

#include <stdint.h>

#include "sim/result.h"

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

/* The games of one set of circumstances, summed in integers so that their order cannot matter. */

enum {
    /* A tower is a mainstay of a game if it took this much of the gold that was spent. */
    MAJOR_SPEND_PCT = 5,
};

/* What is kept of each game, to find repeats and to pair it with another cohort's. */
struct seed_record {
    uint64_t seed;
    uint64_t hash;
    int16_t wave;
    uint8_t ending;
    uint8_t times; /* 0 in an empty place of the table, else 1, or 2 for more */
};

struct wave_tally {
    int64_t ended;  /* games that got no farther */
    int64_t losses; /* games that one of its enemies ended */
    int64_t boss_losses;
};

struct tower_tally {
    char id[RESULT_NAME_BYTES];
    int64_t gold;
    int64_t damage;
    int64_t games;      /* in which it was built */
    int64_t major_wins; /* won games of which it was a mainstay */
};

struct cohort {
    struct cohort_key key;
    int64_t games;
    int64_t endings[ENDING_COUNT];
    int64_t repeats; /* results that were left out, their seed being counted already */
    int64_t wave_sum;
    int64_t route_sum_steps;
    int64_t spent_gold;
    int64_t won_sum_ticks;
    int32_t shortest_win_ticks;
    int32_t longest_win_ticks;
    int32_t longest_ticks;

    struct wave_tally *waves; /* by number */
    int32_t wave_count;
    int32_t wave_capacity;
    struct tower_tally *towers; /* in order of id */
    int32_t tower_count;
    int32_t tower_capacity;
    struct seed_record *records; /* a hash table by seed */
    int64_t record_capacity;
};

void cohort_free(struct cohort *cohort);

/* False, changing nothing, if the seed is counted already and that game went otherwise. */
bool cohort_add(struct cohort *cohort, const struct sim_result *result);

/* NULL if it has no game of that seed. */
const struct seed_record *cohort_find(const struct cohort *cohort, uint64_t seed);

/* Fills `seeds` with the lowest of those that were given more than once. Returns how many. */
int32_t cohort_repeated_seeds(const struct cohort *cohort, uint64_t seeds[], int32_t most);

/* Many results, sorted into cohorts, and each cohort compared with its baseline. */

/* Zeroed, it is empty. */
struct stats {
    struct cohort *cohorts;
    int32_t count;
    int32_t capacity;
};

/* A cohort against another, on the seeds that both played. */
struct comparison {
    const struct cohort *baseline;
    int64_t pairs;
    int64_t gained; /* seeds that it won and the baseline did not */
    int64_t lost;
    struct interval win_change;
    double wave_change;
};

void stats_free(struct stats *stats);

/* False if the same game was added before with another result. */
bool stats_add(struct stats *stats, const struct sim_result *result);

/* Puts the cohorts in an order that does not depend on the order of the results. */
void stats_sort(struct stats *stats);

/*
 * For a sorted survey. The baseline is the same bot under the first conditions; or for that
 * cohort itself, the first bot under its conditions. False if there is none with a seed in common.
 */
bool stats_compare(const struct stats *stats, const struct cohort *cohort,
                   struct comparison *comparison);

#endif
