#include <math.h>

#include "base/lines.h"
#include "base/text.h"
#include "base/utf8.h"
#include "sim/tournament/standings.h"
#include "support/harness.h"

static struct tournament tournament;
static struct standings standings;

static struct tournament_seat seat_of(const char *name, enum ending ending, int wave)
{
    struct tournament_seat seat = {.ending = ending, .wave = wave};
    text_copy(seat.name, sizeof seat.name, name);
    return seat;
}

static struct tournament_seat forfeiter(const char *name, int wave, const char *message)
{
    struct tournament_seat seat = seat_of(name, ENDING_QUIT, wave);
    seat.lives = 20;
    (void)forfeit_set(&seat.forfeit, FORFEIT_EXIT, "%s", message);
    return seat;
}

static void add_line(struct tournament_line line)
{
    struct error error;
    REQUIRE(tournament_add(&tournament, &line, &error), "%s", error.text);
}

static void add_game(int seed, struct tournament_seat seat)
{
    add_line((struct tournament_line){
        .is_game = true, .seeds = {(uint64_t)seed, (uint64_t)seed}, .seats = {seat}});
}

static void add_loss(int seed, const char *name, int wave)
{
    add_game(seed, seat_of(name, ENDING_LOST, wave));
}

static void add_match(int seed, struct tournament_seat first, struct tournament_seat second)
{
    add_line((struct tournament_line){.is_game = true,
                                      .is_pvp = true,
                                      .seeds = {(uint64_t)seed, (uint64_t)seed},
                                      .seats = {first, second}});
}

static const struct standings_row *rank(void)
{
    standings = standings_make(&tournament);
    return standings.rows;
}

static void assert_order(const char *expected)
{
    struct buffer found = {0};
    for (int i = 0; i < standings.count; i++) {
        buffer_printf(&found, "%d%s ", standings.rows[i].rank, standings.rows[i].entrant->name);
    }
    ck_assert_str_eq(buffer_text(&found), expected);
    buffer_free(&found);
}

/* The half widths come from a numerical integration of Student's density. */
TEST_EACH(the_mean_wave_has_students_interval, 13)
{
    static const double cases[][3] = {
        {2, 102.5, 19.0593},   {3, 102.3333, 3.7946},  {4, 102.25, 2.0022},  {5, 102.6, 1.6659},
        {6, 102.3333, 1.4338}, {7, 102, 1.4127},       {8, 101.875, 1.2187}, {9, 102.1111, 1.1811},
        {10, 102.1, 1.0367},   {11, 102.0909, 0.9238}, {12, 102.25, 0.9036}, {31, 102.0323, 0.5229},
        {100, 102.01, 0.2827},
    };
    for (int seed = 1; seed <= (int)cases[row][0]; seed++) {
        add_loss(seed, "a", 100 + seed * seed % 7);
    }
    struct interval wave = rank()->mean_wave;
    ck_assert_double_eq_tol(wave.value, cases[row][1], 1e-4);
    ck_assert_double_eq_tol(wave.high - wave.value, cases[row][2], 1e-4);
    ck_assert_double_eq_tol(wave.value - wave.low, cases[row][2], 1e-4);
}

TEST(one_seed_gives_a_mean_no_interval)
{
    add_loss(1, "a", 5);
    ck_assert(isnan(rank()->mean_wave.low));
}

/* Each pair of rows lies on either side of p = 0.05, by exact sums of binomial coefficients. */
TEST_EACH(a_lead_is_clear_by_the_sign_test, 10)
{
    static const int cases[][2] = {{6, 0},  {5, 0},   {8, 1},   {7, 1},      {15, 5},
                                   {14, 6}, {61, 39}, {60, 40}, {1045, 955}, {1044, 956}};
    int ahead = cases[row][0];
    int decided = ahead + cases[row][1];

    for (int seed = 0; seed < decided + 50; seed++) {
        add_loss(seed, "b", 5);
        add_loss(seed, "a", seed < ahead ? 6 : seed < decided ? 4 : 5);
    }
    ck_assert_int_eq(rank()->lead, row % 2 == 0 ? LEAD_CLEAR : LEAD_UNCLEAR);
    ck_assert_int_eq(standings_pair(&standings, 0, 1).better, ahead);
    ck_assert_int_eq(standings_pair(&standings, 1, 0).better, cases[row][1]);
}

TEST(one_lucky_win_ranks_higher_but_is_no_clear_lead)
{
    for (int seed = 0; seed < 30; seed++) {
        add_game(seed,
                 seed == 0 ? seat_of("lucky", ENDING_WON, 30) : seat_of("lucky", ENDING_LOST, 2));
        add_loss(seed, "steady", 20);
    }
    ck_assert_int_eq(rank()->lead, LEAD_UNCLEAR);
    assert_order("1lucky 2steady ");
}

/* Only in row 0 does a decided game end on the same tick each time. */
TEST_EACH(one_game_repeated_has_no_interval_and_no_clear_lead, 3)
{
    for (int seed = 0; seed < 30; seed++) {
        add_line((struct tournament_line){
            .is_game = true,
            .seeds = {(uint64_t)seed, (uint64_t)seed},
            .ticks = row == 1 && seed == 29 ? 901 : 900,
            .seats = {seat_of("a", row == 2 ? ENDING_QUIT : ENDING_WON, 6)}});
        add_game(seed, forfeiter("b", seed, ""));
    }
    const struct standings_row *rows = rank();
    ck_assert_int_eq(rows[0].lead, row == 0 ? LEAD_UNCLEAR : LEAD_CLEAR);
    for (int i = 0; i < 2; i++) {
        ck_assert(!isnan(rows[i].points_pct.low) == (row != 0));
        ck_assert(!isnan(rows[i].mean_wave.high) == (row != 0));
    }
}

TEST(wins_rank_before_medals_waves_and_lives_and_a_forfeit_is_last)
{
    struct tournament_seat medallist = seat_of("medals", ENDING_WON, 30);
    struct tournament_seat survivor = seat_of("lives", ENDING_WON, 30);

    medallist.medals = 1;
    survivor.lives = 9;
    add_game(1, forfeiter("forfeit", 29, ""));
    add_game(1, seat_of("stopped", ENDING_QUIT, 0));
    add_loss(1, "twin", 2);
    add_loss(1, "far", 30);
    add_loss(1, "early", 2);
    add_game(1, seat_of("won", ENDING_WON, 30));
    add_game(1, survivor);
    add_game(1, medallist);
    rank();
    assert_order("1medals 2lives 3won 4far 5early 5twin 7stopped 8forfeit ");
}

TEST(a_match_is_a_point_or_a_half_each_and_a_forfeit_is_none)
{
    add_match(1, seat_of("a", ENDING_WON, 1), seat_of("b", ENDING_LOST, 1));
    add_match(1, seat_of("b", ENDING_QUIT, 1), seat_of("a", ENDING_QUIT, 1));
    add_match(1, seat_of("a", ENDING_QUIT, 1), forfeiter("c", 1, ""));
    add_match(1, forfeiter("c", 1, ""), seat_of("a", ENDING_DRAWN, 1));
    add_match(1, seat_of("b", ENDING_DRAWN, 1), seat_of("c", ENDING_DRAWN, 1));
    add_match(1, forfeiter("c", 1, ""), forfeiter("b", 1, ""));

    const struct standings_row *rows = rank();
    assert_order("1a 2b 3c ");
    ck_assert_int_eq(standings.game_count, 4);
    ck_assert_int_eq(rows[0].score[CRITERION_HALF_POINTS], 7);
    ck_assert_int_eq(rows[1].score[CRITERION_HALF_POINTS], 2);
    ck_assert_int_eq(rows[2].score[CRITERION_HALF_POINTS], 1);
    ck_assert_int_eq(rows[2].forfeits[FORFEIT_EXIT], 3);
    ck_assert_double_eq_tol(standings_share_pct(&standings, 0, 1), 75, 1e-9);
}

/* The bounds are the roots of Wilson's quadratic for 72.5% of 10 seeds. */
TEST(the_interval_of_points_allows_for_games_that_share_a_seed)
{
    static const char *const results[] = {"ww", "ww", "ww", "wl", "ll",
                                          "ww", "wd", "ww", "ll", "ww"};
    for (int game = 0; game < 20; game++) {
        char result = results[game / 2][game % 2];
        struct tournament_seat seats[] = {
            seat_of("a", result == 'w' ? ENDING_WON : ENDING_LOST, 1),
            seat_of("b", result == 'l' ? ENDING_WON : ENDING_LOST, 1),
        };
        add_match(game / 2, seats[game % 2], seats[1 - game % 2]);
    }
    struct interval points = rank()->points_pct;
    ck_assert_double_eq_tol(points.value, 72.5, 1e-9);
    ck_assert_double_eq_tol(points.low, 41.917791, 1e-5);
    ck_assert_double_eq_tol(points.high, 90.593233, 1e-5);
}

TEST(only_seeds_with_all_their_games_are_ranked)
{
    static const struct seed_range ranges[] = {
        {8, 9}, {1, 2}, {4, 4}, {2, 5}, {UINT64_MAX, UINT64_MAX}};
    struct buffer missing = {0};

    for (int i = 0; i < COUNT_OF(ranges); i++) {
        add_line((struct tournament_line){.seeds = ranges[i], .seats = {{.name = "a"}}});
    }
    for (int seed = 1; seed <= 5; seed++) {
        add_loss(seed, "a", 3);
        add_loss(seed == 4 ? 3 : seed, "b", 2);
    }
    ck_assert_int_eq(rank()->score[CRITERION_WAVES], 4 * 3);
    ck_assert_int_eq(tournament.repeat_count, 1);
    ck_assert_uint_eq(standings.incomplete_count, 4);
    standings_write_missing(&missing, &standings);
    ck_assert_str_eq(buffer_text(&missing), "seed 4 lacks the game of b\n"
                                            "seed 8 lacks all its games\n"
                                            "seed 9 lacks all its games\n"
                                            "seed 18446744073709551615 lacks all its games\n");
    buffer_free(&missing);
}

TEST_EACH(the_sample_of_a_forfeit_is_the_same_in_any_order, 3)
{
    static const char *const messages[] = {"pid 7", "pid 8", "a later seed"};

    for (int i = 0; i < 3; i++) {
        int which = (i + row) % 3;
        add_game(which == 2 ? 10 : 9, forfeiter("a", 1, messages[which]));
    }
    ck_assert_str_eq(rank()->entrant->samples[FORFEIT_EXIT]->forfeit.message.text, "pid 7");
    ck_assert_int_eq(standings.rows[0].forfeit_count, 2);
}

TEST_EACH(a_forfeit_at_another_tick_is_the_same_game, 2)
{
    struct tournament_line line = {.is_game = true, .is_pvp = true};
    struct error error;

    for (int i = 0; i < 2; i++) {
        line.ticks = 100 + (i + row) % 2;
        line.seats[0] = seat_of("a", ENDING_WON, line.ticks);
        line.seats[1] = forfeiter("b", line.ticks, "");
        line.seats[1].hash = (uint64_t)line.ticks;
        line.seats[1].forfeit.tick = line.ticks;
        add_line(line);
    }
    ck_assert_int_eq(tournament.repeat_count, 1);
    ck_assert_int_eq(tournament.entrants[1].samples[FORFEIT_EXIT]->forfeit.tick, 100);
    line.seats[1].forfeit.cause = FORFEIT_NONE;
    ck_assert(!tournament_add(&tournament, &line, &error));
}

TEST_EACH(the_text_fits_80_columns_for_any_number_of_entrants, 6)
{
    static const int counts[] = {1, 8, 12, 30, 31, 120};
    struct buffer text = {0};
    struct line_reader reader;
    struct error error;

    for (int game = 0; game < 20 * counts[row]; game++) {
        char name[BOT_NAME_BYTES];
        text_format(name, sizeof name, "\u00e9cole-%d", game / 20);
        struct tournament_seat seat = seat_of(name, ENDING_WON, 10 + game * game % 19);
        seat.medals = 3;
        seat.lives = 100;
        add_game(game % 20, game % 41 == 0 ? forfeiter(name, 1, "it exited") : seat);
    }
    rank();
    standings_write_text(&text, &standings, (struct game_folders){0});
    ck_assert(lines_open(&reader, (struct source){"text", text.bytes, text.length}, &error));
    for (struct line line; lines_next(&reader, &line);) {
        char copy[256];
        text_format(copy, sizeof copy, "%.*s", (int)line.length, line.text);
        REQUIRE(utf8_count(copy) < 80 && text_is_safe(copy), "%s", copy);
    }
    buffer_free(&text);
}
