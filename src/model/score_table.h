/* Tables of scores. Games share a table only if they can be compared. */
#ifndef REDOUBT_MODEL_SCORE_TABLE_H
#define REDOUBT_MODEL_SCORE_TABLE_H

#include "model/roster.h"
#include "model/summary.h"

enum {
    SCORE_TABLE_TITLE_BYTES = 2 * SUMMARY_NAME_BYTES,
};

/* What a table knows of a score besides its summary. */
struct score_entry {
    int64_t number;               /* by which its replay is fetched, or it is removed */
    int32_t place;                /* from 1 */
    bool is_own;                  /* it is that of the player who was asked about */
    char name[ROSTER_NAME_BYTES]; /* its player's, as it is now */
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

    struct summary *scores;      /* best first, and earliest first among equals */
    struct score_entry *entries; /* one for each of those */
    int32_t count;
    int32_t capacity;
    int32_t player_count; /* in a table of bests, with no limit; otherwise 0 */
};

/* Newest rules first; then ordinary games, levels by name, and dailies from the latest. */
struct score_tables {
    struct score_table *items;
    int32_t count;
    int32_t capacity;
};

/* The table that a game belongs in, with no id and no scores. */
struct score_table score_table_of(const struct summary *game);

void score_table_add(struct score_table *table, const struct summary *score,
                     struct score_entry entry);

/* As in "Maze, endless", "The Ford" or "Daily of 2031-07-04, tiles (rules 1)". */
void score_table_title(const struct score_table *table, char title[SCORE_TABLE_TITLE_BYTES]);

void score_table_free(struct score_table *table);
void score_tables_free(struct score_tables *tables);

#endif
