#include "store/tables/result_rows.h"

#include <inttypes.h>

#include "base/integer.h"
#include "base/text.h"

enum {
    SEED_BYTES = 24,
};

/* What tells a result from all others, even if a crash at its end gave it a second date. */
#define RESULT_KEY(game)                                                         \
    SQL_TEXT((game)->player), SQL_TEXT((game)->game), SQL_NUMBER((game)->ticks), \
        SQL_NUMBER((game)->score)

/* Each of the chosen candidates takes its player's place in its listing, if it is better. */
#define OFFER_CANDIDATES(condition)                                                         \
    "INSERT INTO bests SELECT player_id, listings.id, score, played, result_id "            \
    "FROM candidates CROSS JOIN listings USING (table_id, commander, rank, played_day) "    \
    "WHERE " condition " ON CONFLICT (player_id, listing_id) DO UPDATE "                    \
    "SET score = excluded.score, played = excluded.played, result_id = excluded.result_id " \
    "WHERE (score, excluded.played, excluded.result_id) < (excluded.score, played, result_id)"

static int64_t enter_player(struct database *database, const char *name)
{
    DATABASE_QUERY(database, "INSERT OR IGNORE INTO players (name) VALUES (?1)", SQL_TEXT(name));
    return DATABASE_QUERY(database, "SELECT id FROM players WHERE name = ?1", SQL_TEXT(name))
               ? database_number(database, 0)
               : 0;
}

static int64_t enter_table(struct database *database, const struct summary *game)
{
    const struct sql_value key[] = {SQL_NUMBER(game->rules), SQL_TEXT(game->mode),
                                    SQL_NUMBER(game->endless), SQL_TEXT(game->level),
                                    SQL_NUMBER(game->day)};
    database_query(database,
                   "INSERT OR IGNORE INTO score_tables (rules, mode, endless, level, day) "
                   "VALUES (?1, ?2, ?3, ?4, ?5)",
                   key, COUNT_OF(key));
    return database_query(database,
                          "SELECT id FROM score_tables "
                          "WHERE (rules, mode, endless, level, day) = (?1, ?2, ?3, ?4, ?5)",
                          key, COUNT_OF(key))
               ? database_number(database, 0)
               : 0;
}

bool result_rows_claim_day(struct database *database, const struct summary *game)
{
    const struct sql_value attempt[] = {SQL_NUMBER(enter_player(database, game->player)),
                                        SQL_NUMBER(game->day), SQL_TEXT(game->game)};
    database_query(database, "INSERT OR IGNORE INTO attempts VALUES (?1, ?2, ?3)", attempt,
                   COUNT_OF(attempt));
    return database_query(database,
                          "SELECT 1 FROM attempts WHERE (player_id, day, game) = (?1, ?2, ?3)",
                          attempt, COUNT_OF(attempt));
}

static void insert_result(struct database *database, const struct summary *game)
{
    char seed[SEED_BYTES];
    text_format(seed, sizeof seed, "%" PRIu64, game->seed);
    int64_t player = enter_player(database, game->player);
    int64_t table = enter_table(database, game);
    DATABASE_QUERY(
        database,
        "INSERT INTO results (player_id, table_id, game, difficulty, outcome, commander, "
        "achievements, seed, rank, wave, lives, ticks, score, kills, earned, route, spent, medals, "
        "played, daily, ranked, hinted, puzzle, leaked_waves, extended) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        SQL_NUMBER(player), SQL_NUMBER(table), SQL_TEXT(game->game), SQL_TEXT(game->difficulty),
        SQL_TEXT(game->outcome), SQL_TEXT(game->commander), SQL_TEXT(game->achievements),
        SQL_TEXT(seed), SQL_NUMBER(game->rank), SQL_NUMBER(game->wave), SQL_NUMBER(game->lives),
        SQL_NUMBER(game->ticks), SQL_NUMBER(game->score), SQL_NUMBER(game->kills),
        SQL_NUMBER(game->earned_gold), SQL_NUMBER(game->route_steps), SQL_NUMBER(game->spent_gold),
        SQL_NUMBER(game->medals), SQL_NUMBER(game->played_seconds), SQL_NUMBER(game->daily),
        SQL_NUMBER(game->ranked), SQL_NUMBER(game->hinted), SQL_NUMBER(game->puzzle),
        SQL_NUMBER(game->leaked_waves), SQL_NUMBER(game->extended));
}

bool result_rows_add(struct database *database, struct summary *game)
{
    if (DATABASE_QUERY(database,
                       "SELECT 1 FROM entered WHERE (player, game, ticks, score) = (?, ?, ?, ?)",
                       RESULT_KEY(game))) {
        return false;
    }
    if (DATABASE_QUERY(database,
                       "SELECT 1 FROM removed WHERE (player, game, ticks, score) = (?, ?, ?, ?)",
                       RESULT_KEY(game))) {
        game->ranked = false;
    }
    DATABASE_QUERY(database, "INSERT INTO entered VALUES (?, ?, ?, ?)", RESULT_KEY(game));
    insert_result(database, game);
    return true;
}

void result_rows_remove(struct database *database, const struct summary *game)
{
    DATABASE_QUERY(database, "INSERT OR IGNORE INTO removed VALUES (?, ?, ?, ?)", RESULT_KEY(game));
    if (!DATABASE_QUERY(database,
                        "SELECT results.id, player_id FROM players JOIN results "
                        "ON players.id = player_id "
                        "WHERE (name, game, ticks, score) = (?, ?, ?, ?) AND ranked",
                        RESULT_KEY(game))) {
        return;
    }
    int64_t result = database_number(database, 0);
    int64_t player = database_number(database, 1);
    DATABASE_QUERY(database, "UPDATE results SET ranked = 0 WHERE id = ?", SQL_NUMBER(result));
    DATABASE_QUERY(database, "DELETE FROM bests WHERE (player_id, result_id) = (?, ?)",
                   SQL_NUMBER(player), SQL_NUMBER(result));
    DATABASE_QUERY(database, OFFER_CANDIDATES("player_id = ?"), SQL_NUMBER(player));
}

int64_t result_rows_last_number(struct database *database)
{
    return database_query(database, "SELECT ifnull(max(id), 0) FROM results", NULL, 0)
               ? database_number(database, 0)
               : 0;
}

void result_rows_rank_after(struct database *database, int64_t number)
{
    DATABASE_QUERY(database,
                   "INSERT OR IGNORE INTO listings (table_id, commander, rank, played_day) "
                   "SELECT table_id, commander, rank, played_day FROM candidates "
                   "WHERE result_id > ?",
                   SQL_NUMBER(number));
    DATABASE_QUERY(database, OFFER_CANDIDATES("result_id > ?"), SQL_NUMBER(number));
}

static int32_t count_of_row(struct database *database, bool has_row)
{
    return has_row ? int_max(int_saturate(database_number(database, 0)), 0) : 0;
}

int32_t result_rows_count_players(struct database *database, int64_t listing)
{
    return count_of_row(database,
                        DATABASE_QUERY(database, "SELECT sum(size) FROM bands WHERE listing_id = ?",
                                       SQL_NUMBER(listing)));
}

/* The higher bands are summed. Within the result's own, three ranges of an index are counted. */
int32_t result_rows_count_ahead(struct database *database, int64_t listing,
                                const struct summary *game, int64_t number)
{
    bool has_row = DATABASE_QUERY(
        database,
        "SELECT (SELECT ifnull(sum(size), 0) FROM bands WHERE listing_id = ?1 AND band > ?2 / 64) +"
        "  (SELECT count(*) FROM bests WHERE listing_id = ?1"
        "    AND score > ?2 AND score < (?2 / 64 + 1) * 64) +"
        "  (SELECT count(*) FROM bests WHERE listing_id = ?1 AND score = ?2 AND played < ?3) +"
        "  (SELECT count(*) FROM bests WHERE listing_id = ?1 AND score = ?2 AND played = ?3"
        "    AND result_id < ?4)",
        SQL_NUMBER(listing), SQL_NUMBER(game->score), SQL_NUMBER(game->played_seconds),
        SQL_NUMBER(number));
    return count_of_row(database, has_row);
}

int64_t result_rows_read(struct database *database, struct summary *summary)
{
    *summary = (struct summary){.counts = true};
    const struct {
        char *text;
        size_t bytes;
    } texts[] = {{summary->game, sizeof summary->game},
                 {summary->player, sizeof summary->player},
                 {summary->mode, sizeof summary->mode},
                 {summary->difficulty, sizeof summary->difficulty},
                 {summary->outcome, sizeof summary->outcome},
                 {summary->commander, sizeof summary->commander},
                 {summary->level, sizeof summary->level},
                 {summary->achievements, sizeof summary->achievements}};
    int32_t *const numbers[] = {
        &summary->rank,        &summary->rules,       &summary->day,        &summary->wave,
        &summary->lives,       &summary->ticks,       &summary->score,      &summary->kills,
        &summary->earned_gold, &summary->route_steps, &summary->spent_gold, &summary->leaked_waves};
    bool *const flags[] = {&summary->endless, &summary->daily,  &summary->ranked,
                           &summary->hinted,  &summary->puzzle, &summary->extended};
    int32_t column = 0;
    for (int32_t i = 0; i < COUNT_OF(texts); i++) {
        text_sanitize(texts[i].text, texts[i].bytes, database_text(database, column++));
    }
    text_to_u64(database_text(database, column++), &summary->seed);
    for (int32_t i = 0; i < COUNT_OF(numbers); i++) {
        *numbers[i] = int_max(int_saturate(database_number(database, column++)), 0);
    }
    summary->medals = (uint32_t)database_number(database, column++);
    summary->played_seconds = database_number(database, column++);
    for (int32_t i = 0; i < COUNT_OF(flags); i++) {
        *flags[i] = database_number(database, column++) != 0;
    }
    return database_number(database, column);
}
