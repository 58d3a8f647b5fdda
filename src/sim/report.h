/* Sorted statistics, in full or as one table, written as text, JSON or CSV. */
#ifndef REDOUBT_SIM_REPORT_H
#define REDOUBT_SIM_REPORT_H

#include "base/buffer.h"
#include "sim/stats.h"

enum {
    REPORT_REPEATED_SEEDS = 10, /* the most that are named for a cohort */
    REPORT_DECIMALS = 2,        /* in JSON and CSV */
};

#define REPORT_CSV_KEY_COLUMNS "mode,difficulty,bot,lineup,seat,variant,"

/* As in "simple, maze, normal, rank=3". */
void report_write_name(struct buffer *out, const struct cohort_key *key);

/* "seat 1 of rush,greed" or "party of 4"; nothing for a game alone. */
void report_write_seat(struct buffer *out, const struct cohort_key *key);

/* As in "won 3 of 4: 75.0% (95% interval 30.1 to 95.4)", with no newline. */
void report_write_win_rate(struct buffer *out, int64_t wins, int64_t games);

/* As in "1 timeout, 3 exit"; nothing if it has none. */
void report_write_forfeits(struct buffer *out, const struct cohort *cohort);

/* Within 80 columns, unless a name is long. Bars are of eighth blocks if `utf8`, else of '#'. */
void report_write_charts(struct buffer *out, const struct stats *stats, bool utf8);

void report_write_json(struct buffer *out, const struct stats *stats);

/* One figure a row, so that one header fits them all. */
void report_write_csv(struct buffer *out, const struct stats *stats);

/* The compact table has one row for each cohort, of which there must be at least one. */
void report_write_table(struct buffer *out, const struct stats *stats);
void report_write_table_json(struct buffer *out, const struct stats *stats);
void report_write_table_csv(struct buffer *out, const struct stats *stats);

/*
 * For both reports: a newline in place of trailing spaces; the cells of REPORT_CSV_KEY_COLUMNS; and
 * what follows the last cohort in JSON.
 */
void report_end_line(struct buffer *out);
void report_write_csv_key(struct buffer *out, const struct cohort_key *key);
void report_end_json(struct buffer *out, const struct stats *stats);

#endif
