/*
 * The results of a store's games, in the SQLite database `scores.db` that all its players share.
 *
 * A result is first appended to its player's journal, `results.jsonl`, and is safe from then on.
 * Whoever next opens the database enters what is new in that file, and in the `scores.jsonl` that
 * release 1.0 writes too. Each result is entered once, and a ranked game that is no level is then
 * added to `scores.jsonl`. A server's `matches.jsonl` and `removed.jsonl` are entered in the same
 * way. So a kill at any point loses nothing, and a lost database is made again from the journals of
 * all players.
 *
 * No call keeps anything open, so any thread or process may make one at any time.
 */
#ifndef REDOUBT_STORE_TABLES_RESULTS_H
#define REDOUBT_STORE_TABLES_RESULTS_H

#include "database/database.h"
#include "model/server/match_record.h"
#include "store/store.h"

/* A root as its server and its admin see it: the store of no player. */
void results_shared_store(struct store *store, const char *root);

/*
 * The store that holds a player's career. A guest's is their own folder, so nothing of theirs
 * reaches the files that all share; for anyone else it is the same store.
 */
struct store results_career_store(const struct store *store);

/* Appends to the journal a finished game, or a daily that is still "playing", to claim its day. */
bool results_note(const struct store *store, const struct summary *summary, struct error *error);

/* Append to the journals that all share. */
bool results_note_match(const struct store *store, const struct match_record *match,
                        struct error *error);
bool results_note_removal(const struct store *store, const struct summary *summary,
                          struct error *error);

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
 * given one that is made in memory from the journals.
 */
enum results_state results_read(const struct store *store, results_reader *reader, void *context,
                                struct error *error);

#endif
