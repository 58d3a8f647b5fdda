/* The screen of tables: what its keys ask for, and how it marks the player's own row. */
#include "support/harness.h"
#include "view/hall/tables.h"

static struct canvas canvas;
static struct buffer text;
static struct settings settings;
static struct tables_page view;
static struct table_page page;

static struct display_text fixed_date(int64_t wall_seconds)
{
    (void)wall_seconds;
    return (struct display_text){"2031-07-04 12:00"};
}

static const char *look(void)
{
    canvas_resize(&canvas, CANVAS_MIN_COLUMNS, CANVAS_MIN_ROWS);
    tables_page_draw(&view, &settings, &canvas);
    buffer_truncate(&text, 0);
    canvas_to_text(&canvas, &text);
    return buffer_text(&text);
}

static enum tables_request press(uint32_t code)
{
    return tables_page_press(&view, &settings, (struct key){.code = code});
}

static void show_index(void)
{
    page = (struct table_page){.kind = TABLE_INDEX};
    *table_page_add(&page) = (struct table_row){4, 5000, .name = "bob", .text = "Maze", 9000};
    *table_page_add(&page) = (struct table_row){7, .name = "bob", .text = "Tiles"};
    tables_page_show(&view, &page);
}

static void show_scores(void)
{
    page =
        (struct table_page){TABLE_SCORES, .total = 9000, .commanders = {"mason", "ranger"}, 2, 8};
    *table_page_add(&page) = (struct table_row){11, 1, .name = "%s bob", .score = 900};
    *table_page_add(&page) = (struct table_row){12, 5000, true, "ada", .score = 20};
    tables_page_show(&view, &page);
}

static void open_screen(enum table_kind kind)
{
    settings_init(&settings);
    view = (struct tables_page){.query.kind = kind, .date_of = fixed_date};
}

TEST(a_table_marks_the_own_row_and_its_keys_choose_commander_rank_table_and_replay)
{
    open_screen(TABLE_INDEX);
    show_index();
    ck_assert_contains(look(), "5000 of 9000");
    ck_assert(press(INPUT_ENTER) == TABLES_REQUEST_PAGE && view.query.number == 4);
    ck_assert_int_eq(press(INPUT_ENTER), TABLES_REQUEST_NONE); /* nothing has come yet */
    show_scores();
    ck_assert_contains(look(), "1  %s bob");
    ck_assert_contains(look(), "5000* ada");
    ck_assert_contains(look(), "place: 5000 of 9000");
    press('y');
    ck_assert_int_eq(press(INPUT_ENTER), TABLES_REQUEST_REPLAY);
    ck_assert_int_eq(tables_page_replay(&view).number, 12);

    static const char *const commanders[] = {"mason", "ranger", ""};
    for (int32_t i = 0; i < COUNT_OF(commanders); i++) {
        ck_assert_int_eq(press('c'), TABLES_REQUEST_PAGE);
        ck_assert_str_eq(view.query.commander, commanders[i]);
    }
    ck_assert(press('r') == TABLES_REQUEST_PAGE && view.query.has_rank && view.query.rank == 3);
    ck_assert(press('r') == TABLES_REQUEST_PAGE && !view.query.has_rank);
    ck_assert(press(INPUT_RIGHT) == TABLES_REQUEST_PAGE && view.query.number == 7);
    ck_assert(press(INPUT_ESCAPE) == TABLES_REQUEST_PAGE && view.query.kind == TABLE_INDEX);
    show_index();
    ck_assert_contains(look(), "> Tiles");
    ck_assert_int_eq(press(INPUT_ESCAPE), TABLES_REQUEST_LEAVE);
    tables_page_free(&view);
}

TEST(a_rating_is_marked_as_provisional_and_a_match_opens_its_replay)
{
    open_screen(TABLE_PVP_RATINGS);
    page = (struct table_page){.kind = TABLE_PVP_RATINGS};
    *table_page_add(&page) = (struct table_row){0, 1, .score = 1662, .is_provisional = true};
    tables_page_show(&view, &page);
    ck_assert_contains(look(), "1662?");
    ck_assert_int_eq(press(INPUT_ENTER), TABLES_REQUEST_NONE);
    press(INPUT_RIGHT);
    press(INPUT_RIGHT);
    page = (struct table_page){.kind = TABLE_MATCHES};
    *table_page_add(&page) = (struct table_row){3, .text = "ada beat bob in a duel"};
    tables_page_show(&view, &page);
    ck_assert_contains(look(), "07-04   ada beat bob in a duel");
    ck_assert_int_eq(press(INPUT_ENTER), TABLES_REQUEST_REPLAY);
    ck_assert_int_eq(tables_page_replay(&view).kind, TABLE_MATCH_REPLAY);
    tables_page_free(&view);
}

TEST(matches_are_headed_by_your_rating_only_if_one_shows_it)
{
    struct table_row match = {.is_rated = true};
    struct table_page matches = {TABLE_MATCHES, .rows = &match, .count = 1};
    ck_assert_ptr_null(tables_heading(&matches).detail);
    match.is_own = true;
    ck_assert_str_eq(tables_heading(&matches).detail, "Your rating");
}
