#include "store/careers.h"

#include <string.h>

#include "base/integer.h"
#include "base/text.h"
#include "format/achievements_file.h"
#include "store/level_files.h"
#include "store/shipped.h"
#include "store/tables/result_rows.h"
#include "store/tables/results.h"

enum {
    MAX_ACHIEVEMENTS_BYTES = 1 << 20,
};

struct career_query {
    const char *player;
    struct career *career;
    const struct summary *left_out; /* or NULL */
};

struct gains_query {
    const struct summary *game;
    struct career before;
    struct career after;
    struct gains gains;
};

static bool is_same_result(const struct summary *a, const struct summary *b)
{
    return strcmp(a->game, b->game) == 0 && a->ticks == b->ticks && a->score == b->score;
}

static void read_career(struct database *database, void *context)
{
    const struct career_query *query = context;
    career_free(query->career);
    bool has_row = DATABASE_QUERY(database,
                                  "SELECT day, game FROM attempts JOIN players ON id = player_id "
                                  "WHERE name = ?1 AND day BETWEEN 1 AND ?2 ORDER BY day",
                                  SQL_TEXT(query->player), SQL_NUMBER(SUMMARY_LAST_DAY));
    for (; has_row; has_row = database_next(database)) {
        career_add_attempt(query->career, (int32_t)database_number(database, 0),
                           database_text(database, 1));
    }
    has_row = DATABASE_QUERY(
        database,
        RESULTS_SELECT
        "WHERE day <= ?2 AND results.player_id = (SELECT id FROM players WHERE name = ?1)",
        SQL_TEXT(query->player), SQL_NUMBER(SUMMARY_LAST_DAY));
    for (; has_row; has_row = database_next(database)) {
        struct summary game;
        result_rows_read(database, &game);
        if (query->left_out == NULL || !is_same_result(&game, query->left_out)) {
            career_add(query->career, &game);
        }
    }
}

bool careers_read(const struct store *store, struct career *career, struct error *error)
{
    career_free(career);
    if (store == NULL) {
        career->is_unknown = true;
        return true;
    }
    struct store own = results_career_store(store);
    enum results_state state =
        results_read(&own, read_career, &(struct career_query){store->player, career, NULL}, error);
    career->is_unknown = state == RESULTS_UNKNOWN;
    return state == RESULTS_SOUND;
}

static void place_among_games(struct database *database, int64_t number, struct gains *gains)
{
    if (DATABASE_QUERY(
            database,
            "SELECT (SELECT count(*) FROM results WHERE ranked AND table_id = own.table_id"
            "    AND score >= own.score"
            "    AND (score > own.score OR (played, id) <= (own.played, own.id))),"
            "  (SELECT count(*) FROM results WHERE ranked AND table_id = own.table_id) "
            "FROM results AS own WHERE id = ?",
            SQL_NUMBER(number))) {
        gains->place = int_saturate(database_number(database, 0));
        gains->table_size = int_saturate(database_number(database, 1));
    }
}

/*
 * A user's own table has every game. A kiosk's has one for each player, so there this is the place
 * that the game has, or would have, among the bests of the others.
 */
static void read_place(struct database *database, const struct summary *game, struct gains *gains)
{
    if (!DATABASE_QUERY(
            database,
            "SELECT own.id, listings.id,"
            "  (SELECT ifnull(max(score), -1) FROM results WHERE player_id = own.player_id"
            "    AND table_id = own.table_id AND ranked AND id != own.id) "
            "FROM players CROSS JOIN results AS own ON players.id = own.player_id "
            "CROSS JOIN listings USING (table_id) "
            "WHERE (name, game, ticks, score) = (?1, ?2, ?3, ?4) AND ranked "
            "AND (listings.commander, listings.rank) = ('*', -1)",
            SQL_TEXT(game->player), SQL_TEXT(game->game), SQL_NUMBER(game->ticks),
            SQL_NUMBER(game->score))) {
        return;
    }
    int64_t number = database_number(database, 0);
    int64_t listing = database_number(database, 1);
    gains->former_best = int_saturate(database_number(database, 2));
    gains->is_best_score = game->score > gains->former_best;
    if (game->player[0] == '\0') {
        place_among_games(database, number, gains);
    } else {
        int32_t ahead = result_rows_count_ahead(database, listing, game, number);
        gains->place = gains->is_best_score ? int_add(ahead, 1) : ahead;
        gains->table_size = result_rows_count_players(database, listing);
    }
}

static void read_gains(struct database *database, void *context)
{
    struct gains_query *query = context;
    const struct summary *game = query->game;
    query->gains = (struct gains){.former_best = NONE};
    read_career(database, &(struct career_query){game->player, &query->before, game});
    read_career(database, &(struct career_query){game->player, &query->after, NULL});
    read_place(database, game, &query->gains);
}

struct gains careers_read_gains(const struct store *store, const struct summary *game,
                                const struct content *content,
                                const struct achievements *achievements)
{
    struct gains_query query = {.game = game};
    struct error ignored;
    struct store own = results_career_store(store);
    if (results_read(&own, read_gains, &query, &ignored) != RESULTS_UNKNOWN) {
        gains_compare(&query.gains, &query.before, &query.after, game, content, achievements);
    }
    career_free(&query.before);
    career_free(&query.after);
    query.gains.is_guests = store->is_guest;
    return query.gains.is_known ? query.gains : (struct gains){0};
}

bool careers_name_level(const struct level *level, char name[SUMMARY_NAME_BYTES])
{
    bool is_shipped = level_files_is_shipped(level);
    text_format(name, SUMMARY_NAME_BYTES, "%s%s", is_shipped ? "" : SUMMARY_OWN_LEVEL, level->name);
    return is_shipped;
}

bool careers_load_achievements(struct achievements *achievements, struct error *error)
{
    char folder[FILE_PATH_BYTES];
    char path[FILE_PATH_BYTES];
    if (!shipped_path(folder, "", error)) {
        return false;
    }
    file_join(path, folder, "achievements.jsonc");
    struct buffer text = {0};
    bool done = file_describe(path).kind == FILE_MISSING ||
                (file_read(path, MAX_ACHIEVEMENTS_BYTES, &text, error) &&
                 achievements_read((struct source){path, buffer_text(&text), text.length},
                                   achievements, error));
    buffer_free(&text);
    return done;
}
