/* Reads the tables of scores. See results.h for how games come to be in them. */
#ifndef REDOUBT_STORE_TABLES_SCORES_H
#define REDOUBT_STORE_TABLES_SCORES_H

#include "model/score_table.h"
#include "model/server/table.h"
#include "store/tables/results.h"
#include "sys/folder.h"

/* Each member that is zero or NULL leaves that open. */
struct score_filter {
    /* Which tables. */
    int64_t table_id;
    int32_t rules;
    const char *mode;
    const char *level;
    int32_t day;
    bool only_dailies;

    /* Which of their scores. A table that has none of those is left out. */
    const char *commander;
    bool has_rank;
    int32_t rank;
    int32_t limit;   /* for each table */
    bool only_bests; /* one for each player */

    /* With `only_bests`: an account whose score follows the others if it is beyond the limit. */
    const char *player;
    bool only_player;
};

/* Replaces `tables`, which starts zeroed. They are empty if the state is RESULTS_UNKNOWN. */
enum results_state scores_read(const struct store *store, const struct score_filter *filter,
                               struct score_tables *tables, struct error *error);

/*
 * Replaces `table`, which starts zeroed and has no key, with each player's best of the games that
 * ended on a day of base/calendar.h. Of the filter it heeds the limit and the player.
 */
enum results_state scores_read_day(const struct store *store, int32_t day,
                                   const struct score_filter *filter, struct score_table *table,
                                   struct error *error);

/* The commanders, sorted, and the ranks that have a score in a table. */
void scores_read_choices(const struct store *store, int64_t table_id, struct table_page *page);

/* False if no score that ranks has that number. */
bool scores_find(const struct store *store, int64_t number, struct summary *score,
                 struct error *error);

/*
 * Replaces `games` with the names of those that stand for a kiosk's player in any table of bests.
 * False if that cannot be known.
 */
bool scores_list_best_games(const struct store *store, struct file_list *games);

/* Where a score's replay is, in whichever player's folder. Fails if it is gone. */
bool scores_replay_path(const struct store *store, const struct summary *score,
                        char out[FILE_PATH_BYTES], struct error *error);

/*
 * Takes the score of that number, as `redoubt scores` shows it, out of a root's tables for good.
 * `removed` gets its player's account, its score and the rest. Safe on any thread.
 */
bool scores_remove(const char *root, int64_t number, struct summary *removed, struct error *error);

#endif
