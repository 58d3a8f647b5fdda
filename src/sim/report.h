/* A sorted survey, written for a person, a program or a spreadsheet. */
#ifndef REDOUBT_SIM_REPORT_H
#define REDOUBT_SIM_REPORT_H

#include "base/buffer.h"
#include "core/units.h"
#include "sim/stats.h"

enum {
    REPORT_REPEATED_SEEDS = 10,
};

static inline double report_mean(int64_t sum, int64_t count)
{
    return count > 0 ? (double)sum / (double)count : 0.0;
}

static inline double report_minutes(double ticks)
{
    return ticks / (60 * TICKS_PER_SECOND);
}

/* Within 80 columns, but for long names. Bars are of eighth blocks if `utf8`, else of '#'. */
void report_write_charts(struct buffer *out, const struct stats *stats, bool utf8);

void report_write_json(struct buffer *out, const struct stats *stats);

/* One figure a row, so that one header fits them all. */
void report_write_csv(struct buffer *out, const struct stats *stats);

#endif
