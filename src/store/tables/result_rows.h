/* One-player games as rows of the database, and each player's bests among them. */
#ifndef REDOUBT_STORE_TABLES_RESULT_ROWS_H
#define REDOUBT_STORE_TABLES_RESULT_ROWS_H

#include "database/database.h"
#include "model/summary.h"

/* The columns that result_rows_read() takes, and the joins that they need after `results`. */
#define RESULT_COLUMNS                                                                          \
    "game, players.name, mode, difficulty, outcome, results.commander, level, achievements, "   \
    "seed, results.rank, rules, day, wave, lives, ticks, results.score, kills, earned, route, " \
    "spent, leaked_waves, medals, results.played, endless, daily, ranked, hinted, puzzle, "     \
    "extended, results.id "
#define RESULT_JOINS                                        \
    "CROSS JOIN players ON players.id = results.player_id " \
    "CROSS JOIN score_tables ON score_tables.id = results.table_id "
#define RESULTS_SELECT "SELECT " RESULT_COLUMNS "FROM results " RESULT_JOINS

/* Returns the result's number. */
int64_t result_rows_read(struct database *database, struct summary *summary);

/* The first game to ask has its player's day. Returns whether that is this one. */
bool result_rows_claim_day(struct database *database, const struct summary *game);

/* False if it was there already. If it has been removed, `game->ranked` is cleared. */
bool result_rows_add(struct database *database, struct summary *game);

/* Unranks a result, now or when it is added. Its player's next best takes its places. */
void result_rows_remove(struct database *database, const struct summary *game);

/* 0 if there are none. Each result has a higher one than all before it. */
int64_t result_rows_last_number(struct database *database);

/* Brings the bests up to date with the results that come after that number. */
void result_rows_rank_after(struct database *database, int64_t number);

/* How many players a listing has, and how many of their bests come before a result. */
int32_t result_rows_count_players(struct database *database, int64_t listing);
int32_t result_rows_count_ahead(struct database *database, int64_t listing,
                                const struct summary *game, int64_t number);

#endif
