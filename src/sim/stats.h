/*
 * Statistics of many games. Results are grouped by key into cohorts, and each cohort can be
 * compared with a baseline.
 */
#ifndef REDOUBT_SIM_STATS_H
#define REDOUBT_SIM_STATS_H

#include <stdint.h>

#include "sim/cohort.h"

/* Where a result was read. */
struct result_source {
    const char *name; /* borrowed for the life of the statistics */
    bool is_baseline;
};

/* The win rates that pass, in percent; both ends do. */
struct win_bounds {
    bool is_set;
    double low_pct;
    double high_pct;
};

/* Zeroed, it is empty. */
struct stats {
    struct cohort *cohorts;
    int32_t count;
    int32_t capacity;
    bool is_baseline_chosen; /* by the user, and not for being read first */
    struct win_bounds bounds;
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
bool stats_add(struct stats *stats, const struct sim_result *result, struct result_source source);

/*
 * Call after the last result. Sorts the cohorts by key, and by arrival where that looks the same.
 * Where one variant stands for different conditions, as when a mod was edited between two runs,
 * each gains its source's name in brackets; or its conditions, if they share a source.
 */
void stats_finish(struct stats *stats);

/* Negative if the cohort wins less than the bounds allow, positive if more, and otherwise 0. */
int32_t stats_miss(const struct stats *stats, const struct cohort *cohort);

/* Whether no cohort misses the bounds. */
bool stats_are_within_bounds(const struct stats *stats);

/* Adds to the baseline each cohort of which `name` is the bot, variant or difficulty. */
bool stats_choose_baseline(struct stats *stats, const char *name, struct error *error);

/*
 * Cohorts of the baseline precede the others, and otherwise they go in sorted order. Each is
 * compared with the most similar one that precedes it and shares a seed. False if there is none.
 */
bool stats_compare(const struct stats *stats, const struct cohort *cohort,
                   struct comparison *comparison);

#endif
