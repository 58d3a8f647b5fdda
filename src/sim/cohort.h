/*
 * The sums over games that differ only in their seed, and the figures made from them. Sums are
 * integers, so the order of the results cannot change any figure.
 */
#ifndef REDOUBT_SIM_COHORT_H
#define REDOUBT_SIM_COHORT_H

#include <stdint.h>

#include "sim/result.h"

/* A rate and its 95% confidence interval, in percent. */
struct interval {
    double value;
    double low;
    double high;
};

/* Each is 0 if its divisor is. */
double percent_of(int64_t part, int64_t whole);
double mean_of(int64_t sum, int64_t count);

double minutes_of(double ticks);

/* Wilson's score interval, which unlike the normal approximation holds near 0% and 100%. `trials` >
 * 0. */
struct interval interval_of_rate(int64_t successes, int64_t trials);

/* The same for a share from 0 to 1, where the number of trials need not be whole. */
struct interval interval_of_share(double share, double trials);

/*
 * The change in a rate over the same `pairs` of trials, of which some were gained and some lost:
 * Agresti and Min's interval, which adds 0.5 to each cell of the 2 x 2 table. `pairs` > 0.
 */
struct interval interval_of_change(int64_t gained, int64_t lost, int64_t pairs);

enum {
    /* Reports call a tower a "mainstay" of a game if it took this share of the gold spent. */
    MAJOR_SPEND_PCT = 5,
};

/* What is kept of each game, to find repeats and to pair it with another cohort's. */
struct seed_record {
    uint64_t seed;
    uint64_t hash;
    int16_t wave;
    uint8_t ending;
    uint8_t times; /* 0 in an empty slot of the table, else 1, or 2 for more */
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
    int64_t major_wins; /* won games in which it took MAJOR_SPEND_PCT or more */
};

struct leak_tally {
    char id[RESULT_NAME_BYTES];
    bool is_boss;
    int64_t count;
    int64_t lives;
    int64_t games; /* in which one leaked */
};

struct cohort {
    struct cohort_key key;
    const char *source_name; /* of its first result */
    int32_t arrival;         /* how many cohorts there were before that result */
    size_t variant_bytes;    /* without what stats_finish() added */
    bool is_baseline;
    int64_t games;
    int64_t endings[ENDING_COUNT]; /* without the forfeits */
    int64_t forfeits[FORFEIT_CAUSE_COUNT];
    int64_t forfeit_count;
    int64_t repeats; /* results that were left out, their seed being counted already */
    int64_t wave_sum;
    int64_t route_sum_steps;
    int64_t spent_gold;
    int64_t won_sum_ticks;
    int32_t shortest_win_ticks;
    int32_t longest_win_ticks;
    int32_t longest_ticks;
    int64_t medal_games[RESULT_MAX_MEDALS + 1]; /* by the number of medals earned */
    int64_t games_with_leak_counts;             /* those whose results list the leaks, if any */
    int64_t leaked_lives;

    struct wave_tally *waves; /* by number */
    int32_t wave_count;
    int32_t wave_capacity;
    struct tower_tally *towers; /* in order of id */
    int32_t tower_count;
    int32_t tower_capacity;
    struct leak_tally *leaks; /* once finished, those that took the most lives first */
    int32_t leak_count;
    int32_t leak_capacity;
    struct seed_record *records; /* a hash table by seed */
    int64_t record_capacity;
};

void cohort_free(struct cohort *cohort);

/* False, counting nothing, if the seed is counted already with another result. */
bool cohort_add(struct cohort *cohort, const struct sim_result *result);

/* Call after the last result. */
void cohort_finish(struct cohort *cohort);

/* NULL if it has no game of that seed. */
const struct seed_record *cohort_find(const struct cohort *cohort, uint64_t seed);

/* The most medals that a report lists for it: 0 unless it played a level, and then 3 or more. */
int32_t cohort_most_medals(const struct cohort *cohort);

double cohort_mean_medals(const struct cohort *cohort);

/* Fills `seeds` with the lowest of those that were given more than once. Returns how many. */
int32_t cohort_repeated_seeds(const struct cohort *cohort, uint64_t seeds[], int32_t most);

#endif
