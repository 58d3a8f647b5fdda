/* Glicko, how a match of many seats is turned into its games, and the words for a match. */
#include "model/server/rating.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "support/harness.h"

/* A character for each seat: its team's letter, a capital if it has quit; and its place. */
static struct match_record match_of(const char *teams, const char *places)
{
    struct match_record match = {.is_decided = true, .seat_count = (int32_t)strlen(teams)};
    for (int32_t i = 0; i < match.seat_count; i++) {
        struct seat_record *seat = &match.seats[i];
        text_format(seat->account, sizeof seat->account, "p%d", i);
        text_copy(seat->name, sizeof seat->name, seat->account);
        seat->team = text_lower(teams[i]) - 'a';
        seat->has_quit = teams[i] < 'a';
        seat->place = places[i] <= '9' ? places[i] - '0' : places[i] - 'a' + 10;
        match.kind = seat->team != i ? MATCH_TYPE_TEAMS : match.kind;
    }
    return match;
}

/* Of a seat among new players. */
static double change_of(const struct match_record *match, int32_t seat)
{
    struct rating before[MAX_SEATS];
    for (int32_t i = 0; i < MAX_SEATS; i++) {
        before[i] = (struct rating){RATING_START, RATING_START_DEVIATION};
    }
    return rating_after_match(match, seat, before, (int32_t[MAX_SEATS]){0}).value - RATING_START;
}

TEST(the_worked_example_of_glicko_comes_out)
{
    const struct rated_game games[] = {{100, 30, 1, 1}, {-50, 100, 0, 1}, {-200, 300, 0, 1}};
    struct rating after = rating_after_games((struct rating){1500, 200}, games, COUNT_OF(games));
    ck_assert_double_eq_tol(after.value, 1464, 0.5);
    ck_assert_double_eq_tol(after.deviation, 151.4, 0.05);
}

TEST(rest_raises_the_deviation_up_to_that_of_a_new_player)
{
    struct rating rating = {1700, 60};
    ck_assert_double_eq_tol(rating_after_rest(rating, -5).deviation, 60, 1e-9);
    ck_assert_double_gt(rating_after_rest(rating, 30L * 86400).deviation, 90);
    ck_assert_double_eq(rating_after_rest(rating, 1000L * 86400).deviation, 350);
}

TEST(sixteen_equals_move_in_the_order_of_their_places_and_by_no_sum)
{
    struct match_record match = match_of("abcdefghijklmnop", "123456789abcdefg");
    double sum = change_of(&match, 0);
    for (int32_t seat = 1; seat < 16; seat++) {
        ck_assert_double_lt(change_of(&match, seat), change_of(&match, seat - 1));
        sum += change_of(&match, seat);
    }
    ck_assert_double_eq_tol(sum, 0, 1e-6);
}

TEST(a_draw_moves_no_equal_and_a_quitter_loses_though_their_team_wins)
{
    struct match_record match = match_of("ab", "11");
    ck_assert_double_eq_tol(change_of(&match, 0), 0, 1e-9);
    match = match_of("ab", "12");
    double duel = change_of(&match, 0);
    ck_assert_double_eq_tol(duel, 162.2, 0.05);

    match = match_of("aAbb", "1222");
    const double signs[] = {1, -1, -1, -1};
    for (int32_t seat = 0; seat < COUNT_OF(signs); seat++) {
        ck_assert_double_eq_tol(change_of(&match, seat), signs[seat] * duel, 1e-6);
    }
}

TEST(only_a_decided_match_among_different_members_is_rated)
{
    const struct match_record rated = match_of("abc", "123");
    struct match_record others[] = {rated, rated, rated, match_of("aa", "11"),
                                    match_of("AB", "22")};
    others[0].seats[2].account[0] = '\0';
    text_copy(others[1].seats[2].account, SUMMARY_NAME_BYTES, "p0");
    others[2].is_decided = false;
    ck_assert(match_record_is_rated(&rated));
    for (int32_t i = 0; i < COUNT_OF(others); i++) {
        ck_assert_msg(!match_record_is_rated(&others[i]), "case %d", i);
    }
}

TEST(a_match_is_told_in_one_line)
{
    static const char *const cases[][3] = {
        {"ab", "21", "p1 beat p0 in a duel"},
        {"ab", "11", "p0 and p1 drew a duel"},
        {"abcde", "12345", "p0 beat p1, p2 and 2 more in a match of 5"},
        {"aAbb", "1222", "p0 beat p2 and p3 in a team match"},
        {"AB", "22", "p0 and p1 did not finish a duel"},
        {"aaa", "111", "p0, p1 and p2 won a co-op game"},
        {"aaa", "222", "p0, p1 and p2 lost a co-op game"},
    };
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        struct match_record match = match_of(cases[i][0], cases[i][1]);
        struct buffer text = {0};
        match.kind = strcmp(cases[i][0], "aaa") == 0 ? MATCH_TYPE_COOP : match.kind;
        match_record_describe(&match, &text);
        ck_assert_str_eq(buffer_text(&text), cases[i][2]);
        buffer_free(&text);
    }
}
