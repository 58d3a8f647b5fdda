/* Reads the tables of scores. See results.h for how games come to be in them. */
#ifndef REDOUBT_STORE_TABLES_SCORES_H
#define REDOUBT_STORE_TABLES_SCORES_H

#include "model/score_table.h"
#include "store/tables/results.h"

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
    int32_t limit; /* for each table */
};

/* Replaces `tables`, which starts zeroed. They are empty if the state is RESULTS_UNKNOWN. */
enum results_state scores_read(const struct store *store, const struct score_filter *filter,
                               struct score_tables *tables, struct error *error);

/* Where a score's replay is, in whichever player's folder. Fails if it is gone. */
bool scores_replay_path(const struct store *store, const struct summary *score,
                        char out[FILE_PATH_BYTES], struct error *error);

/*
 * Takes the score of that number, as `redoubt scores` shows it, out of a root's tables for good.
 * `removed` gets its player's account, its score and the rest. Safe on any thread.
 */
bool scores_remove(const char *root, int64_t number, struct summary *removed, struct error *error);

#endif
