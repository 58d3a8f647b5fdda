/* Tables of scores. Games share a table only if they can be compared. */
#ifndef REDOUBT_MODEL_SCORE_TABLE_H
#define REDOUBT_MODEL_SCORE_TABLE_H

#include "model/summary.h"

enum {
    SCORE_TABLE_TITLE_BYTES = 2 * SUMMARY_NAME_BYTES,
};

struct score_table {
    int64_t id;

    /* What its games have in common, as in their summaries. */
    int32_t rules;
    char mode[SUMMARY_WORD_BYTES];
    bool endless;
    char level[SUMMARY_NAME_BYTES];
    int32_t day;

    char level_title[LEVEL_TITLE_BYTES]; /* empty unless a level of that name is shipped */

    struct summary *scores; /* best first, and earliest first among equals */
    int32_t count;
};

/* Newest rules first; then ordinary games, levels by name, and dailies from the latest. */
struct score_tables {
    struct score_table *items;
    int32_t count;
    int32_t capacity;
};

/* As in "Maze, endless", "The Ford" or "Daily of 2031-07-04, tiles (rules 1)". */
void score_table_title(const struct score_table *table, char title[SCORE_TABLE_TITLE_BYTES]);

void score_tables_free(struct score_tables *tables);

#endif
