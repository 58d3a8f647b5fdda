#include "store/tables/scores.h"

#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"
#include "store/level_files.h"

#define SCORES_OF_TABLE RESULTS_SELECT "WHERE ranked AND table_id = ?1 "
#define BEST_FIRST "ORDER BY score DESC, played, results.id LIMIT ?4"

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

static void read_scores(struct database *database, const struct score_filter *filter,
                        struct score_table *table)
{
    int32_t capacity = 0;
    bool has_row = DATABASE_QUERY(database, choose_statement(filter), SQL_NUMBER(table->id),
                                  SQL_TEXT(or_empty(filter->commander)), SQL_NUMBER(filter->rank),
                                  SQL_NUMBER(filter->limit > 0 ? filter->limit : INT32_MAX));
    for (; has_row; has_row = database_next(database)) {
        MEMORY_RESERVE(table->scores, capacity, table->count + 1);
        results_read_row(database, &table->scores[table->count++]);
    }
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
    return state;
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
