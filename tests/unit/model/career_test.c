#include "model/career.h"

#include "support/harness.h"
#include "support/shipped_content.h"

static struct career career;

#define ADD(...) career_add(&career, &(struct summary){__VA_ARGS__})

static int32_t commander(const char *id)
{
    return content_find(shipped_content(), SECTION_COMMANDERS, id);
}

static bool opens(const char *id)
{
    return career_opens_commander(&career, shipped_content(), commander(id));
}

static int32_t open_rank(const char *id)
{
    return career_open_rank(&career, shipped_content(), commander(id));
}

TEST(commanders_open_by_wins_or_by_a_shipped_level)
{
    ADD(.outcome = "lost", .commander = "admiral");
    ADD(.outcome = "won", .commander = "marshal", .hinted = true);
    ADD(.outcome = "won", .commander = "mason", .level = "own/mine");
    ck_assert(opens("marshal") && !opens("admiral") && !opens("mason"));
    ADD(.outcome = "won", .commander = "mason", .level = "ford", .hinted = true);
    ck_assert(opens("mason") && !opens("admiral"));
    ADD(.outcome = "won", .commander = "marshal");
    ck_assert(opens("admiral") && !opens("ranger"));
    ck_assert_int_eq(career.figures[FIGURE_COMMANDERS], 1);
    ck_assert_int_eq(career.figures[FIGURE_GAMES], 4);
}

TEST(a_rank_opens_by_winning_the_one_before_with_that_commander)
{
    ADD(.outcome = "lost", .commander = "ranger", .rank = 9);
    ADD(.outcome = "won", .commander = "ranger", .rank = 9, .daily = true);
    ADD(.outcome = "won", .commander = "ranger", .rank = 9, .level = "ford");
    ck_assert_int_eq(open_rank("ranger"), 0);
    ADD(.outcome = "won", .commander = "ranger", .rank = 3);
    ADD(.outcome = "won", .commander = "ranger", .rank = 1);
    ck_assert_int_eq(open_rank("ranger"), 4);
    ck_assert_int_eq(open_rank("marshal"), 0);
    ADD(.outcome = "won", .commander = "ranger", .rank = 20);
    ck_assert_int_eq(open_rank("ranger"), 20);
}

TEST(medals_add_up_over_games_and_a_hint_earns_only_the_first)
{
    ADD(.outcome = "lost", .level = "ford");
    ck_assert_ptr_null(career_find_level(&career, "ford"));
    ADD(.outcome = "won", .level = "ford", .medals = 7, .hinted = true, .route_steps = 90);
    ck_assert_int_eq(career_find_level(&career, "ford")->medals, 1);
    ck_assert_int_eq(career_find_level(&career, "ford")->longest_route, NONE);
    ADD(.outcome = "won", .level = "ford", .medals = 3, .route_steps = 30, .spent_gold = 90);
    ADD(.outcome = "won", .level = "ford", .medals = 5, .route_steps = 20, .spent_gold = 70);
    const struct level_record *ford = career_find_level(&career, "ford");
    ck_assert(ford->medals == 7 && ford->longest_route == 30 && ford->least_spent == 70);
    ADD(.outcome = "won", .level = "own/ford", .medals = 7);
    ADD(.outcome = "won", .level = "knot", .medals = 1, .puzzle = true);
    ck_assert_int_eq(career.figures[FIGURE_MEDALS], 4);
    ck_assert_int_eq(career.figures[FIGURE_LEVELS], 1);
    ck_assert_int_eq(career.figures[FIGURE_PUZZLES], 1);
    ck_assert_int_eq(career.figures[FIGURE_WINS], 0);
}

TEST(a_streak_crosses_months_and_years_and_lasts_until_a_day_is_missed)
{
    const int32_t days[] = {20280301, 20271231, 20280228, 20280101, 20280229};
    for (int i = 0; i < COUNT_OF(days); i++) {
        ADD(.game = "g", .outcome = "lost", .daily = true, .day = days[i]);
    }
    career_add_attempt(&career, 20280302, "under way");
    ck_assert_int_eq(career_streak(&career, 20271230), 0);
    ck_assert_int_eq(career_streak(&career, 20280101), 2);
    ck_assert_int_eq(career_streak(&career, 20280302), 3);
    ck_assert_int_eq(career_streak(&career, 20280303), 0);
    ck_assert_int_eq(career.figures[FIGURE_LONGEST_STREAK], 3);
}

TEST(gains_are_what_is_new)
{
    static struct achievements achievements = {
        .count = 3,
        .items = {{.label.id = "one", .figure = FIGURE_LEVELS, .goal = 1},
                  {.label.id = "two", .figure = FIGURE_MEDALS, .goal = 3},
                  {.label.id = "far", .figure = FIGURE_MEDALS, .goal = 4}}};
    struct summary first = {.outcome = "won", .level = "ford", .medals = 3, .spent_gold = 90};
    struct summary second = {.outcome = "won", .level = "ford", .medals = 5, .spent_gold = 70};
    static struct career before;
    career_add(&before, &first);
    career_add(&career, &first);
    career_add(&career, &second);
    struct gains gains = {0};
    gains_compare(&gains, &before, &career, &second, shipped_content(), &achievements);
    ck_assert(gains.new_medals == 4 && gains.medals == 7);
    ck_assert(gains.is_least_spent && !gains.is_longest_route);
    ck_assert_int_eq(gains.achievement_count, 1);
    ck_assert_str_eq(gains.achievements[0].id, "two");
    ck_assert_int_eq(gains.option_count, 0);
}
