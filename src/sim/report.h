/* Sorted statistics, written as text charts, JSON or CSV. */
#ifndef REDOUBT_SIM_REPORT_H
#define REDOUBT_SIM_REPORT_H

#include "base/buffer.h"
#include "sim/stats.h"

enum {
    REPORT_REPEATED_SEEDS = 10, /* the most that are named for a cohort */
};

/* As in "won 3 of 4: 75.0% (95% interval 30.1 to 95.4)", with no newline. */
void report_write_win_rate(struct buffer *out, int64_t wins, int64_t games);

/* Within 80 columns, unless a name is long. Bars are of eighth blocks if `utf8`, else of '#'. */
void report_write_charts(struct buffer *out, const struct stats *stats, bool utf8);

void report_write_json(struct buffer *out, const struct stats *stats);

/* One figure a row, so that one header fits them all. */
void report_write_csv(struct buffer *out, const struct stats *stats);

#endif
