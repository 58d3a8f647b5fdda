/* Each player's best in a kiosk's tables: places, removal, rebuilding, guests and the quota. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "base/text.h"
#include "format/summary_file.h"
#include "store/careers.h"
#include "store/game_list.h"
#include "store/save.h"
#include "store/tables/result_rows.h"
#include "store/tables/schema.h"
#include "store/tables/scores.h"
#include "store/tables/table_query.h"
#include "support/harness.h"
#include "support/scratch.h"
#include "sys/clock.h"

#define MUST(call) REQUIRE((call), "%s", error.text)

enum {
    QUOTA_BYTES = 12,
};

static struct error error;
static struct store store;
static struct table_page page;

static void log_in(const char *account)
{
    static const char *root;
    NEED_SQLITE();
    root = root != NULL ? root : scratch_enter();
    MUST(store_for_player(&store, root, account, QUOTA_BYTES, &error));
}

static struct summary game_of(int32_t score)
{
    return (struct summary){.mode = "maze",
                            .outcome = "lost",
                            .rules = 2,
                            .counts = true,
                            .ranked = true,
                            .score = score,
                            .played_seconds = clock_wall_seconds()};
}

/* Its replay is its score, in five bytes. */
static void finish(struct summary game)
{
    struct save save;
    struct buffer recording = {0};
    buffer_printf(&recording, "%4d\n", game.score);
    MUST(save_create(&save, &store, STORE_SAVES, "maze", &error) &&
         save_finish(&save, game, &recording, &error));
    save_close(&save);
    buffer_free(&recording);
}

/* As in "1 bob 70, 2* ada 50". */
static const char *rows_of(struct table_query query)
{
    static struct buffer text;
    buffer_truncate(&text, 0);
    table_query_run(&store, &query, &page);
    for (int32_t i = 0; i < page.count; i++) {
        const struct table_row *row = &page.rows[i];
        buffer_printf(&text, "%s%d%s %s %d", i > 0 ? ", " : "", row->place, row->is_own ? "*" : "",
                      row->name, row->score);
    }
    return buffer_text(&text);
}

static const char *first_table(void)
{
    return rows_of((struct table_query){.kind = TABLE_SCORES, .number = 1});
}

enum {
    RANDOM_GAMES = 200,
    RANDOM_PLAYERS = 20,
};

static bool is_ahead(const struct summary *a, const struct summary *b)
{
    return a->score != b->score                     ? a->score > b->score
           : a->played_seconds != b->played_seconds ? a->played_seconds < b->played_seconds
                                                    : a < b;
}

/* Of the player whose seed is 0, from every game, with no index. */
static int32_t plain_place(const struct summary games[], const struct table_query *query)
{
    const struct summary *bests[RANDOM_PLAYERS] = {0};
    for (const struct summary *game = games; game < games + RANDOM_GAMES; game++) {
        if ((query->commander[0] == '\0' || strcmp(query->commander, game->commander) == 0) &&
            (!query->has_rank || query->rank == game->rank) &&
            (bests[game->seed] == NULL || is_ahead(game, bests[game->seed]))) {
            bests[game->seed] = game;
        }
    }
    int32_t place = bests[0] != NULL;
    for (int32_t i = 1; place > 0 && i < RANDOM_PLAYERS; i++) {
        place += bests[i] != NULL && is_ahead(bests[i], bests[0]);
    }
    return place;
}

TEST(the_own_place_under_each_filter_is_what_a_plain_count_gives)
{
    static struct summary games[RANDOM_GAMES];
    struct random random = random_stream(5, 0);
    struct buffer lines = {0};
    log_in("p0");
    for (int32_t i = 0; i < RANDOM_GAMES; i++) {
        games[i] = game_of((int32_t)random_below(&random, 20) * 16);
        games[i].played_seconds = random_below(&random, 2);
        games[i].seed = random_below(&random, RANDOM_PLAYERS);
        games[i].rank = (int32_t)random_below(&random, 2);
        text_copy(games[i].commander, ID_BYTES, random_below(&random, 2) ? "mason" : "ranger");
        text_format(games[i].player, SUMMARY_NAME_BYTES, "p%d", (int)games[i].seed);
        text_format(games[i].game, SUMMARY_NAME_BYTES, "g%d", i);
        summary_write(&games[i], &lines);
        if (i % 50 == 49) {
            scratch_write("scores.jsonl", lines.bytes);
            MUST(results_enter(&store, &error));
        }
    }
    buffer_free(&lines);
    for (int32_t i = 0; i < 9; i++) {
        struct table_query query = {TABLE_SCORES, 1, .limit = 2, .has_rank = i % 3 > 0, i % 3 / 2};
        text_copy(query.commander, ID_BYTES, (const char *[]){"", "mason", "ranger"}[i / 3]);
        rows_of(query);
        int32_t place = 0;
        for (int32_t row_index = 0; row_index < page.count; row_index++) {
            place += page.rows[row_index].is_own ? page.rows[row_index].place : 0;
        }
        ck_assert_int_eq(place, plain_place(games, &query));
        ck_assert_int_eq(page.count, place > 2 ? 3 : 2);
    }
    ck_assert(page.commander_count == 2 && page.ranks == 3);
    rows_of((struct table_query){.kind = TABLE_INDEX});
    ck_assert(page.count == 1 && page.rows[0].player_count == RANDOM_PLAYERS);
    ck_assert_int_eq(page.rows[0].place, plain_place(games, &(struct table_query){0}));
}

TEST(a_removed_score_stays_out_of_a_rebuilt_database_which_has_every_players_results)
{
    struct summary level = game_of(5);
    struct summary removed;
    text_copy(level.level, sizeof level.level, "ford");
    log_in("bob");
    finish(game_of(40));
    finish(game_of(90));
    finish(level);
    log_in("ada");
    finish(game_of(50));
    ck_assert_str_eq(first_table(), "1 bob 90, 2* ada 50");

    int64_t number = page.rows[0].number;
    MUST(scores_remove(store.root, number, &removed, &error));
    ck_assert(removed.score == 90 && strcmp(removed.player, "bob") == 0);
    ck_assert(!scores_remove(store.root, number, &removed, &error));
    ck_assert_contains(error.text, "no score in the tables has the number");
    rows_of((struct table_query){.kind = TABLE_SCORE_REPLAY, .number = number});
    ck_assert_int_eq(page.replay.length, 0);
    for (int round = 0; round < 2; round++) {
        ck_assert_str_eq(first_table(), "1* ada 50, 2 bob 40");
        ck_assert_str_eq(rows_of(table_query_today(5)), "1* ada 50, 2 bob 40");
        ck_assert_str_eq(rows_of((struct table_query){.kind = TABLE_INDEX}), "1* ada 50, 0 bob 5");
        ck_assert_int_eq(remove("scores.db"), 0);
    }
}

TEST(the_quota_takes_old_replays_but_not_that_of_a_best)
{
    struct game_list replays = {0};
    log_in("ada");
    for (int32_t score = 9; score > 4; score--) {
        finish(game_of(score));
    }
    MUST(game_list_read(&store, STORE_REPLAYS, &replays, &error));
    ck_assert_int_eq(replays.count, 3);
    game_list_free(&replays);
    ck_assert_str_eq(first_table(), "1* ada 9");
    rows_of((struct table_query){.kind = TABLE_SCORE_REPLAY, .number = page.rows[0].number});
    ck_assert_str_eq(buffer_text(&page.replay), "   9\n");
}

TEST(a_guest_has_a_career_and_sees_the_tables_but_is_not_in_them)
{
    struct career career = {0};
    struct store member;
    log_in("ada");
    finish(game_of(1));
    member = store;
    MUST(store_for_guest(&store, member.root, "guest1", 0, &error));
    finish(game_of(99));
    MUST(careers_read(&store, &career, &error));
    ck_assert_int_eq(career.figures[FIGURE_BEST_SCORE], 99);
    career_free(&career);
    ck_assert_int_eq(remove("scores.db"), 0);
    ck_assert_str_eq(first_table(), "1 ada 1");
    ck_assert_ptr_null(strstr(scratch_read("scores.jsonl"), "guest"));
}

TEST(a_database_of_the_first_version_gets_its_bests)
{
    struct summary game = game_of(7);
    log_in("ada");
    struct database *database = database_open(
        "scores.db", &(struct database_schema){results_schema.migrations, 1, ""}, &error);
    MUST(database != NULL);
    database_query(database, "CREATE TEMP TABLE removed (player, game, ticks, score)", NULL, 0);
    text_copy(game.player, sizeof game.player, "ada");
    ck_assert(result_rows_add(database, &game));
    MUST(database_check(database, &error));
    database_close(database);
    ck_assert_str_eq(first_table(), "1* ada 7");
}

/* Release 1.0 keeps the best 5,000 lines of scores.jsonl, whatever their tables. */
TEST(a_daily_that_is_dropped_from_the_shared_file_stays_in_its_table)
{
    struct summary daily = game_of(1);
    daily.daily = true;
    daily.day = 20310704;
    log_in("bob");
    finish(daily);
    scratch_write("scores.jsonl", "");
    log_in("ada");
    ck_assert_str_eq(first_table(), "1 bob 1");
    scratch_write("scores.jsonl", "");
    ck_assert_int_eq(remove("scores.db"), 0);
    ck_assert_str_eq(first_table(), "1 bob 1");
}

TEST(a_malformed_query_is_refused_and_so_is_a_malformed_page)
{
    struct buffer answer = {0};
    log_in("ada");
    table_query_answer(store.root, &(struct person){0}, "\xff", 1, &answer);
    ck_assert(table_page_read(&page, answer.bytes, answer.length));
    ck_assert_str_eq(page.refusal.text, "The server does not know that query.");
    ck_assert(!table_page_read(&page, answer.bytes, answer.length - 1));
    buffer_free(&answer);
}
