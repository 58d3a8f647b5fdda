/*
 * The results of a store's games, in the SQLite database `scores.db` that all its players share.
 *
 * A result is first appended to its player's journal, `results.jsonl`, and is safe from then on.
 * Whoever next opens the database enters what is new in that file, and in the `scores.jsonl` that
 * release 1.0 writes too. Each result is entered once, and a ranked game that is no level is then
 * added to `scores.jsonl`. So a kill at any point loses nothing, and a lost database is made again.
 */
#ifndef REDOUBT_STORE_TABLES_RESULTS_H
#define REDOUBT_STORE_TABLES_RESULTS_H

#include "database/database.h"
#include "store/store.h"

/* Starts a query whose rows results_read_row() takes. */
#define RESULTS_SELECT                                                                       \
    "SELECT game, players.name, mode, difficulty, outcome, commander, level, achievements, " \
    "seed, rank, rules, day, wave, lives, ticks, score, kills, earned, route, spent, "       \
    "leaked_waves, medals, "                                                                 \
    "played, endless, daily, ranked, hinted, puzzle, extended "                              \
    "FROM results JOIN players ON players.id = player_id "                                   \
    "JOIN score_tables ON score_tables.id = table_id "

extern const struct database_schema results_schema;

/* Appends to the journal a finished game, or a daily that is still "playing", to claim its day. */
bool results_note(const struct store *store, const struct summary *summary, struct error *error);

/* Brings the database up to date. A line that cannot be read is no failure, and stays as it is. */
bool results_enter(const struct store *store, struct error *error);

/* Fills `context` from the database, in place of all that an earlier call put there. */
typedef void results_reader(struct database *database, void *context);

enum results_state {
    RESULTS_SOUND,
    RESULTS_FLAWED,  /* `error` names a damaged line or database; all else has been read */
    RESULTS_UNKNOWN, /* `error` says why nothing could be read */
};

/*
 * Brings the database up to date, and calls `reader`. If the database cannot be used, `reader` is
 * given one that is made in memory from the two files.
 */
enum results_state results_read(const struct store *store, results_reader *reader, void *context,
                                struct error *error);

void results_read_row(struct database *database, struct summary *summary);

#endif
