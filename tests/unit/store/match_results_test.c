/* From a match's replay to the ratings, and to the pages that tell of it. */
#include "store/tables/match_results.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "core/game.h"
#include "format/match_record_file.h"
#include "match/match.h"
#include "store/people/people.h"
#include "store/tables/ratings.h"
#include "store/tables/table_query.h"
#include "support/harness.h"
#include "support/scratch.h"
#include "support/shipped_content.h"

#define MUST(call) REQUIRE((call), "%s", error.text)
#define REPLAY_PATH "matches/one.replay"

static const struct match_accounts members = {{"ada", "bob", "cy", "dee"}};

static struct error error;
static struct store store;
static struct match_news news;
static struct rating_list ratings;
static struct table_page page;

static void enter_root(void)
{
    NEED_SQLITE();
    results_shared_store(&store, scratch_enter());
}

/* Nobody builds, so all fall together; but the last seat has quit. */
static void record_match(struct seat_table seats, int32_t max_ticks)
{
    struct setup setup = setup_default();
    struct command presence;
    setup.seats = seats;
    MUST(game_prepare(&setup, shipped_content(), &error));
    struct match *match = match_new(&setup, shipped_content());
    match_record(match, shipped_loader(), &(struct roster){{"ada", "bob", "cy", "dee"}, 7});
    match_start_referee(match, 7);
    match_set_presence(match, seats.count - 1, PRESENCE_STAND_IN, &presence);
    while (!match_is_over(match) && match->tick < max_ticks) {
        match_issue(match, &(struct command){.kind = COMMAND_WAVE}); /* only co-op needs it */
        match_step(match);
    }
    match_end(match);
    scratch_write(REPLAY_PATH, buffer_text(&match->recording));
    match_free(match);
    setup_free(&setup);
}

static int read_ratings(enum match_type kind)
{
    MUST(ratings_read(&store, &(struct rating_filter){.kind = kind}, &ratings, &error) ==
         RESULTS_SOUND);
    return ratings.count;
}

static void ask(const char *account, struct table_query query)
{
    struct person asker = {.kind = account[0] != '\0' ? PERSON_MEMBER : PERSON_VISITOR};
    struct buffer bytes = {0};
    struct buffer answer = {0};
    text_copy(asker.account, sizeof asker.account, account);
    table_query_write(&query, &bytes);
    table_query_answer(store.root, &asker, bytes.bytes, bytes.length, &answer);
    ck_assert(table_page_read(&page, answer.bytes, answer.length));
    buffer_free(&bytes);
    buffer_free(&answer);
}

TEST(a_duel_moves_ratings_once_is_told_to_its_players_and_outlasts_the_database)
{
    enter_root();
    record_match(seats_ring(2), INT32_MAX);
    for (int round = 0; round < 3; round++) {
        MUST(round < 2 || remove("scores.db") == 0);
        MUST(match_results_enter(store.root, REPLAY_PATH, &members, &news, &error));
        ck_assert_str_eq(news.text, "ada beat bob in a duel (1662, +162)");
        ck_assert(news.is_new == (round == 0));
        ck_assert_int_eq(read_ratings(MATCH_TYPE_PVP), 2);
        ck_assert(ratings.items[1].rating == 1338 && ratings.items[1].match_count == 1);
        ck_assert(ratings.items[0].is_provisional && ratings.items[0].win_count == 1);
    }
    MUST(people_add(store.root, "ada", &error) && people_rename(store.root, "ada", "Eve", &error));
    ask("bob", table_query_latest_match());
    ck_assert_str_eq(page.rows[0].text, "Eve beat bob in a duel (you: 1338, -162)");
    ask("", (struct table_query){.kind = TABLE_MATCH_REPLAY, .number = page.rows[0].number});
    ck_assert(strcmp(buffer_text(&page.replay), scratch_read(REPLAY_PATH)) == 0);
    ask("", (struct table_query){.kind = TABLE_MATCH_REPLAY, .number = 2});
    ck_assert_contains(page.refusal.text, "no longer kept");

    ask("bob", (struct table_query){.kind = TABLE_PVP_RATINGS, .limit = 1});
    ck_assert(page.count == 2 && page.total == 2 && page.rows[1].place == 2 && page.rows[1].is_own);
    ck_assert_str_eq(page.rows[0].name, "Eve");
    ask("", table_query_latest_match());
    ck_assert_int_eq(page.count, 0);
}

TEST_EACH(only_members_who_play_to_the_end_against_each_other_are_rated, 4)
{
    static const char *const lines[] = {
        "ada beat bob in a duel", "ada and bob did not finish a duel",
        "ada and bob lost a co-op game", "ada, bob and cy drew a team match"};
    enter_root();
    record_match(row == 3   ? seats_teams(4, 2)
                 : row == 2 ? seats_coop(2)
                            : seats_ring(2),
                 row == 1 ? 10 : INT32_MAX);
    MUST(match_results_enter(store.root, REPLAY_PATH,
                             row == 0 ? &(struct match_accounts){{"ada"}} : &members, &news,
                             &error));
    ck_assert_str_eq(news.text, lines[row]);
    ck_assert_int_eq(read_ratings(MATCH_TYPE_PVP), 0);
    ck_assert_int_eq(read_ratings(MATCH_TYPE_TEAMS), row == 3 ? 4 : 0);
    ask("ada", (struct table_query){.kind = TABLE_MATCHES});
    ck_assert(page.count == 1 && page.rows[0].is_own && page.rows[0].is_rated == (row == 3));
}

TEST_EACH(a_replay_that_does_not_verify_or_has_no_end_is_not_entered, 2)
{
    enter_root();
    record_match(seats_ring(2), 200);
    struct buffer text = {0};
    buffer_append_text(&text, scratch_read(REPLAY_PATH));
    char *hash = strstr(strchr(text.bytes, '\n'), "\"hash\":\"") + strlen("\"hash\":\"");
    if (row == 0) {
        *hash = *hash == '0' ? '1' : '0';
    } else {
        strchr(hash, '\n')[1] = '\0';
    }
    scratch_write(REPLAY_PATH, text.bytes);
    buffer_free(&text);
    ck_assert(!match_results_enter(store.root, REPLAY_PATH, &members, &news, &error));
    ck_assert_contains(error.text, row == 0 ? "diverged" : "a match that has ended");
    ck_assert_int_eq(file_describe("matches.jsonl").kind, FILE_MISSING);
}

static void journal_wins(const char *winner, const char *loser, int count, int64_t gap_seconds)
{
    static struct match_record match = {
        .is_decided = true, .seat_count = 2, .seats = {{.place = 1}, {.team = 1, .place = 2}}};
    struct buffer lines = {0};
    text_copy(match.seats[0].account, SUMMARY_NAME_BYTES, winner);
    text_copy(match.seats[1].account, SUMMARY_NAME_BYTES, loser);
    for (int i = 0; i < count; i++) {
        match.seed++;
        match.played_seconds += gap_seconds;
        match_record_write(&match, &lines);
    }
    MUST(file_append_lines("matches.jsonl", &lines, &error));
    buffer_free(&lines);
}

TEST(two_accounts_that_farm_each_other_gain_little_and_stay_below_the_established)
{
    enter_root();
    journal_wins("farmer", "puppet", 100, 60);
    journal_wins("steady", "one", 2, 2L * 86400);
    journal_wins("two", "steady", 2, 2L * 86400);
    read_ratings(MATCH_TYPE_PVP);
    ck_assert_str_eq(ratings.items[0].account, "two"); /* two wins are worth more than those */
    ck_assert_str_eq(ratings.items[1].account, "farmer");
    journal_wins("three", "steady", 1, 60);
    read_ratings(MATCH_TYPE_PVP);
    ck_assert_str_eq(ratings.items[0].account, "steady");
    ck_assert(!ratings.items[0].is_provisional && ratings.items[1].is_provisional);
    ck_assert_int_lt(ratings.items[0].rating, ratings.items[1].rating);
}

TEST(a_damaged_line_of_matches_is_named_and_the_rest_are_rated)
{
    enter_root();
    scratch_write("matches.jsonl", "{\"game\":\"g\",\"kind\":\"pvp\",\"seats\":[]}\n");
    journal_wins("ada", "bob", 1, 0);
    ck_assert_int_eq(ratings_read(&store, &(struct rating_filter){0}, &ratings, &error),
                     RESULTS_FLAWED);
    ck_assert_contains(error.text, "matches.jsonl:1: seats");
    ck_assert_int_eq(ratings.count, 2);
}
