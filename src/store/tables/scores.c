#include "store/tables/scores.h"

#include <inttypes.h>

#include "base/calendar.h"
#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"
#include "store/level_files.h"
#include "store/tables/name_requests.h"
#include "store/tables/result_rows.h"
#include "sys/clock.h"

#define SCORES_OF_TABLE RESULTS_SELECT "WHERE ranked AND table_id = ?1 "
#define BEST_FIRST "ORDER BY score DESC, played, results.id LIMIT ?4"
#define BESTS_OF_LISTING                                                    \
    "SELECT " RESULT_COLUMNS                                                \
    "FROM bests CROSS JOIN results ON results.id = result_id " RESULT_JOINS \
    "WHERE listing_id = ?1 "

/* In the key of a listing; see schema.c. */
#define ANY_COMMANDER "*"

struct score_query {
    const struct score_filter *filter;
    struct score_tables *tables;
};

static const char *or_empty(const char *text)
{
    return text != NULL ? text : "";
}

static void read_keys(struct database *database, const struct score_filter *filter,
                      struct score_tables *tables)
{
    bool has_row = DATABASE_QUERY(
        database,
        "SELECT id, rules, mode, endless, level, day FROM score_tables "
        "WHERE ?1 IN (0, id) AND ?2 IN (0, rules) AND lower(?3) IN ('', mode) "
        "AND lower(?4) IN ('', lower(level)) AND ?5 IN (0, day) AND (day > 0 OR NOT ?6) "
        "ORDER BY rules DESC, day > 0, day DESC, level, endless, mode",
        SQL_NUMBER(filter->table_id), SQL_NUMBER(filter->rules), SQL_TEXT(or_empty(filter->mode)),
        SQL_TEXT(or_empty(filter->level)), SQL_NUMBER(filter->day),
        SQL_NUMBER(filter->only_dailies));
    for (; has_row; has_row = database_next(database)) {
        MEMORY_RESERVE(tables->items, tables->capacity, tables->count + 1);
        struct score_table *table = &tables->items[tables->count++];
        *table = (struct score_table){.id = database_number(database, 0),
                                      .rules = int_saturate(database_number(database, 1)),
                                      .endless = database_number(database, 3) != 0,
                                      .day = int_saturate(database_number(database, 5))};
        text_sanitize(table->mode, sizeof table->mode, database_text(database, 2));
        text_sanitize(table->level, sizeof table->level, database_text(database, 4));
    }
}

/* Each case has a statement of its own, so that it is read in order from an index. */
static const char *choose_statement(const struct score_filter *filter)
{
    if (filter->commander != NULL) {
        return filter->has_rank ? SCORES_OF_TABLE
                   "AND commander = lower(?2) AND rank = ?3 " BEST_FIRST
                                : SCORES_OF_TABLE "AND commander = lower(?2) " BEST_FIRST;
    }
    return filter->has_rank ? SCORES_OF_TABLE "AND rank = ?3 " BEST_FIRST
                            : SCORES_OF_TABLE BEST_FIRST;
}

static int32_t row_limit(const struct score_filter *filter)
{
    return filter->limit > 0 ? filter->limit : INT32_MAX;
}

static void add_rows(struct database *database, bool has_row, struct score_table *table)
{
    for (; has_row; has_row = database_next(database)) {
        struct summary score;
        int64_t number = result_rows_read(database, &score);
        score_table_add(table, &score,
                        (struct score_entry){.number = number, .place = table->count + 1});
    }
}

static void add_own_best(struct database *database, int64_t listing, const char *player,
                         struct score_table *table)
{
    if (!DATABASE_QUERY(database,
                        BESTS_OF_LISTING
                        "AND bests.player_id = (SELECT id FROM players WHERE name = ?2)",
                        SQL_NUMBER(listing), SQL_TEXT(player))) {
        return;
    }
    struct summary score;
    struct score_entry entry = {.number = result_rows_read(database, &score), .is_own = true};
    for (int32_t i = 0; i < table->count; i++) {
        if (table->entries[i].number == entry.number) {
            table->entries[i].is_own = true;
            return;
        }
    }
    entry.place = int_add(result_rows_count_ahead(database, listing, &score, entry.number), 1);
    score_table_add(table, &score, entry);
}

/* Of the table, if `played_day` is NONE; or else of that day. */
static void read_bests(struct database *database, const struct score_filter *filter,
                       int32_t played_day, struct score_table *table)
{
    if (!DATABASE_QUERY(database,
                        "SELECT id FROM listings "
                        "WHERE (table_id, commander, rank, played_day) = (?, lower(?), ?, ?)",
                        SQL_NUMBER(played_day == NONE ? table->id : NONE),
                        SQL_TEXT(filter->commander != NULL ? filter->commander : ANY_COMMANDER),
                        SQL_NUMBER(filter->has_rank ? filter->rank : NONE),
                        SQL_NUMBER(played_day))) {
        return;
    }
    int64_t listing = database_number(database, 0);
    table->player_count = result_rows_count_players(database, listing);
    if (!filter->only_player) {
        add_rows(database,
                 DATABASE_QUERY(database,
                                BESTS_OF_LISTING
                                "ORDER BY bests.score DESC, bests.played, result_id LIMIT ?2",
                                SQL_NUMBER(listing), SQL_NUMBER(row_limit(filter))),
                 table);
    }
    if (filter->player != NULL) {
        add_own_best(database, listing, filter->player, table);
    }
}

static void read_scores(struct database *database, const struct score_filter *filter,
                        struct score_table *table)
{
    if (filter->only_bests) {
        read_bests(database, filter, NONE, table);
        return;
    }
    add_rows(database,
             DATABASE_QUERY(database, choose_statement(filter), SQL_NUMBER(table->id),
                            SQL_TEXT(or_empty(filter->commander)), SQL_NUMBER(filter->rank),
                            SQL_NUMBER(row_limit(filter))),
             table);
}

static void read_tables(struct database *database, void *context)
{
    const struct score_query *query = context;
    struct score_tables *tables = query->tables;
    score_tables_free(tables);
    read_keys(database, query->filter, tables);
    int32_t kept = 0;
    for (int32_t i = 0; i < tables->count; i++) {
        read_scores(database, query->filter, &tables->items[i]);
        if (tables->items[i].count > 0) {
            tables->items[kept++] = tables->items[i];
        }
    }
    tables->count = kept;
}

static void name_players(const struct store *store, struct score_table tables[], int32_t count)
{
    struct name_requests names = {0};
    for (int32_t i = 0; i < count; i++) {
        for (int32_t row = 0; row < tables[i].count; row++) {
            name_requests_add(&names, tables[i].scores[row].player, tables[i].entries[row].name);
        }
    }
    name_requests_answer(&names, store->root);
}

enum results_state scores_read(const struct store *store, const struct score_filter *filter,
                               struct score_tables *tables, struct error *error)
{
    enum results_state state =
        results_read(store, read_tables, &(struct score_query){filter, tables}, error);
    if (state == RESULTS_UNKNOWN) {
        score_tables_free(tables);
    }
    for (int32_t i = 0; i < tables->count; i++) {
        struct score_table *table = &tables->items[i];
        level_files_shipped_title(table->level, table->level_title);
        for (int32_t place = 0; place < table->count; place++) {
            text_copy(table->scores[place].title, LEVEL_TITLE_BYTES, table->level_title);
        }
    }
    name_players(store, tables->items, tables->count);
    return state;
}

struct day_query {
    const struct score_filter *filter;
    int32_t day;
    struct score_table *table;
};

static void read_day(struct database *database, void *context)
{
    const struct day_query *query = context;
    score_table_free(query->table);
    read_bests(database, query->filter, query->day, query->table);
}

enum results_state scores_read_day(const struct store *store, int32_t day,
                                   const struct score_filter *filter, struct score_table *table,
                                   struct error *error)
{
    struct score_filter whole = {
        .limit = filter->limit, .player = filter->player, .only_player = filter->only_player};
    enum results_state state =
        results_read(store, read_day, &(struct day_query){&whole, day, table}, error);
    if (state == RESULTS_UNKNOWN) {
        score_table_free(table);
    }
    for (int32_t i = 0; i < table->count; i++) {
        level_files_shipped_title(table->scores[i].level, table->scores[i].title);
    }
    name_players(store, table, 1);
    return state;
}

struct choices_query {
    int64_t table_id;
    struct table_page *page;
};

static void read_choices(struct database *database, void *context)
{
    const struct choices_query *query = context;
    struct table_page *page = query->page;
    page->commander_count = 0;
    page->ranks = 0;
    bool has_row = DATABASE_QUERY(database,
                                  "SELECT commander, rank FROM listings WHERE table_id = ?1 "
                                  "AND EXISTS (SELECT 1 FROM bests WHERE listing_id = id) "
                                  "AND (commander = ?2) != (rank < 0) "
                                  "AND commander != '' AND rank < ?3 ORDER BY commander",
                                  SQL_NUMBER(query->table_id), SQL_TEXT(ANY_COMMANDER),
                                  SQL_NUMBER(TABLE_MAX_RANKS));
    for (; has_row; has_row = database_next(database)) {
        int64_t rank = database_number(database, 1);
        if (rank >= 0) {
            page->ranks |= UINT64_C(1) << rank;
        } else if (page->commander_count < TABLE_MAX_COMMANDERS) {
            text_sanitize(page->commanders[page->commander_count++], ID_BYTES,
                          database_text(database, 0));
        }
    }
}

void scores_read_choices(const struct store *store, int64_t table_id, struct table_page *page)
{
    struct error ignored;
    results_read(store, read_choices, &(struct choices_query){table_id, page}, &ignored);
}

struct number_query {
    int64_t number;
    struct summary *score;
    bool is_found;
};

static void read_numbered(struct database *database, void *context)
{
    struct number_query *query = context;
    query->is_found = DATABASE_QUERY(database, RESULTS_SELECT "WHERE results.id = ? AND ranked",
                                     SQL_NUMBER(query->number));
    if (query->is_found) {
        result_rows_read(database, query->score);
    }
}

bool scores_find(const struct store *store, int64_t number, struct summary *score,
                 struct error *error)
{
    struct number_query query = {number, score, false};
    return results_read(store, read_numbered, &query, error) != RESULTS_UNKNOWN &&
           (query.is_found ||
            error_set(error, "no score in the tables has the number %" PRId64, number));
}

bool scores_remove(const char *root, int64_t number, struct summary *removed, struct error *error)
{
    struct store store;
    results_shared_store(&store, root);

    /* Entering comes first too: a database that is made in memory numbers its scores afresh. */
    return results_enter(&store, error) && scores_find(&store, number, removed, error) &&
           results_note_removal(&store, removed, error) && results_enter(&store, error);
}

struct best_games_query {
    const char *player;
    struct file_list *games;
};

/* The bests of a day are shown only on that day. */
static void read_best_games(struct database *database, void *context)
{
    const struct best_games_query *query = context;
    file_list_free(query->games);
    bool has_row = DATABASE_QUERY(
        database,
        "SELECT DISTINCT game FROM bests CROSS JOIN listings ON listings.id = listing_id "
        "CROSS JOIN results ON results.id = result_id "
        "WHERE bests.player_id = (SELECT id FROM players WHERE name = ?) AND played_day IN (-1, ?)",
        SQL_TEXT(query->player), SQL_NUMBER(calendar_day_at(clock_wall_seconds())));
    for (; has_row; has_row = database_next(database)) {
        file_list_add(query->games, database_text(database, 0));
    }
}

bool scores_list_best_games(const struct store *store, struct file_list *games)
{
    struct error ignored;
    return results_read(store, read_best_games, &(struct best_games_query){store->player, games},
                        &ignored) != RESULTS_UNKNOWN;
}

bool scores_replay_path(const struct store *store, const struct summary *score,
                        char out[FILE_PATH_BYTES], struct error *error)
{
    struct store owner = *store;
    if (score->player[0] != '\0' &&
        !store_for_player(&owner, store->root, score->player, 0, error)) {
        return false;
    }
    return store_game_path(&owner, STORE_REPLAYS, score->game, out, error) &&
           (file_describe(out).kind == FILE_REGULAR ||
            error_set(error, "the replay of that game is no longer kept"));
}
