/* Many results, sorted into cohorts, and each cohort compared with its baseline. */
#ifndef REDOUBT_SIM_STATS_SURVEY_H
#define REDOUBT_SIM_STATS_SURVEY_H

#include "sim/stats/cohort.h"
#include "sim/stats/interval.h"

/* Zeroed, it is empty. */
struct survey {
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

void survey_free(struct survey *survey);

/* False if the same game was added before with another result. */
bool survey_add(struct survey *survey, const struct result *result);

/* Puts the cohorts in an order that does not depend on the order of the results. */
void survey_sort(struct survey *survey);

/*
 * For a sorted survey. The baseline is the same bot under the first conditions; or for that
 * cohort itself, the first bot under its conditions. False if there is none with a seed in common.
 */
bool survey_compare(const struct survey *survey, const struct cohort *cohort,
                    struct comparison *comparison);

#endif
