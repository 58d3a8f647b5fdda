/* The Daily page, and the result that it shares. */
#include <string.h>

#include "base/calendar.h"
#include "base/text.h"
#include "core/daily.h"
#include "support/harness.h"
#include "support/shipped_content.h"
#include "view/common/daily_result.h"
#include "view/menu/daily.h"

enum {
    TODAY = 20820, /* 2027-01-02 */
};

static struct canvas canvas;
static struct buffer text;
static struct settings settings;
static struct career career;
static struct setup setup;
static struct daily_page page;

static const char *look(void)
{
    canvas_resize(&canvas, CANVAS_MIN_COLUMNS, CANVAS_MIN_ROWS);
    daily_page_draw(&page, &settings, &canvas);
    buffer_truncate(&text, 0);
    canvas_to_text(&canvas, &text);
    return buffer_text(&text);
}

static const char *show(int day, const struct score_table *table)
{
    settings_init(&settings);
    setup = daily_setup(day, RULES_REVISION, shipped_content());
    daily_page_show(&page, &(struct daily_facts){TODAY, day, shipped_content(), &setup, &career,
                                                 .table = table});
    return look();
}

static enum daily_request press(uint32_t code)
{
    return daily_page_press(&page, &settings, (struct key){.code = code});
}

static struct summary lost_on(int day)
{
    struct summary game = {.outcome = "lost",
                           .rules = RULES_REVISION,
                           .seed = calendar_digits(day),
                           .daily = true,
                           .day = (int32_t)calendar_digits(day),
                           .wave = 14,
                           .score = 1610,
                           .leaked_waves = 1 << 2 | 1 << 12};
    text_copy(game.game, sizeof game.game, calendar_text(day).text);
    return game;
}

static void finish(int day)
{
    struct summary game = lost_on(day);
    career_add(&career, &game);
}

TEST(the_result_is_three_plain_lines_from_the_first_column)
{
    finish(TODAY - 3);
    finish(TODAY - 1);
    finish(TODAY);
    ck_assert_contains(show(TODAY, NULL), "Streak 2, longest 2");
    press(INPUT_DOWN);
    ck_assert_int_eq(press(INPUT_ENTER), DAILY_REQUEST_NONE);
    press(INPUT_CLICK);
    ck_assert_contains(look(),
                       "\n\nRedoubt daily 2027-01-02: tiles, Architect, Glass Keep + Plague\n"
                       "ooxooooooo oox....... ..........  lost at wave 14, score 1610, streak 2\n"
                       "redoubt play --daily 2027-01-02 --rules 2\n\n");
    press('x');
    ck_assert_contains(look(), "> Share your result");
    career_free(&career);
}

TEST(past_days_are_practice_and_have_their_tables_and_the_future_is_shut)
{
    struct summary scores[] = {lost_on(TODAY - 1), lost_on(TODAY - 1)};
    struct score_entry entries[] = {{.place = 1}, {.place = 207, true, "%s second"}};
    struct score_table table = {.scores = scores, .entries = entries, .count = COUNT_OF(scores)};
    ck_assert_contains(show(TODAY, NULL), "> Play today's game");
    press(INPUT_RIGHT);
    ck_assert_int_eq(page.facts.day, TODAY);
    ck_assert_int_eq(press(INPUT_LEFT), DAILY_REQUEST_DAY);
    ck_assert_contains(show(page.facts.day, &table), "Friday 2027-01-01");
    ck_assert_contains(look(), "> Play it as practice");
    ck_assert_contains(look(), "207. %s second (you)");
    press(INPUT_END);
    ck_assert_int_eq(press(INPUT_ENTER), DAILY_REQUEST_WATCH);
    ck_assert_ptr_eq(daily_page_selected(&page), &entries[1]);
}

TEST(no_day_of_two_years_overflows_the_page_or_a_line_of_its_result)
{
    const struct content *content = shipped_content();
    struct buffer lines = {0};
    for (int day = TODAY - 730; day <= TODAY; day++) {
        const char *screen = show(day, NULL);
        const struct twist *last =
            &content->twists[content_find(content, SECTION_TWISTS, setup.twists[1])];
        REQUIRE(strstr(screen, strrchr(last->label.about, ' ')) != NULL, "%s", screen);
        struct summary game = lost_on(day);
        buffer_truncate(&lines, 0);
        daily_result_write(&game, &setup, content, 730, &lines);
        struct box line = {.width = CANVAS_MIN_COLUMNS - 1};
        REQUIRE(canvas_paragraph(&canvas, line, INK(0), lines.bytes) == 3, "%s", lines.bytes);
    }
    buffer_free(&lines);
}
