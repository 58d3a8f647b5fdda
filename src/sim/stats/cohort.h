/* The games of one set of circumstances, summed in integers so that their order cannot matter. */
#ifndef REDOUBT_SIM_STATS_COHORT_H
#define REDOUBT_SIM_STATS_COHORT_H

#include "sim/stats/result.h"

enum {
    /* A tower is a mainstay of a game if it took this much of the gold that was spent. */
    MAINSTAY_PCT = 5,
};

/* What is kept of each game, to find repeats and to pair it with another cohort's. */
struct game_note {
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
    int64_t games;         /* in which it was built */
    int64_t mainstay_wins; /* won games of which it was a mainstay */
};

struct cohort {
    struct circumstances circumstances;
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
    struct game_note *notes; /* a hash table by seed */
    int64_t note_capacity;
};

void cohort_free(struct cohort *cohort);

/* False, changing nothing, if the seed is counted already and that game went otherwise. */
bool cohort_add(struct cohort *cohort, const struct result *result);

/* NULL if it has no game of that seed. */
const struct game_note *cohort_find(const struct cohort *cohort, uint64_t seed);

/* Fills `seeds` with the lowest of those that were given more than once. Returns how many. */
int32_t cohort_repeated_seeds(const struct cohort *cohort, uint64_t seeds[], int32_t most);

#endif
