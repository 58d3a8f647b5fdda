#include "view/widgets/form.h"

#include <string.h>

#include "support/harness.h"

enum size {
    SIZE_SMALL,
    SIZE_MEDIUM,
    SIZE_LARGE,
    SIZE_COUNT,
};

enum {
    START,
    SIZE,
    FOG,
    BOTS,
    RATE,
    SEED,
    NAME,
    ROW_COUNT,
};

static struct {
    struct form form;
    enum size size;
    bool fog;
    int32_t bots;
    int32_t rate;
    uint64_t seed;
    struct text_field name;
    unsigned hidden; /* a bit for each row, as is `dimmed` */
    unsigned dimmed;
} toy;

static void open_toy(enum form_style style, int row)
{
    memset(&toy, 0, sizeof toy);
    toy.form = (struct form){.style = style, .page = {.title = "TOY", .list.selected = row}};
    toy.rate = 7;
    toy.seed = 42;
    toy.name.limit_characters = 8;
}

static void set_rows(void)
{
    static const char *const sizes[] = {"small", "medium", "large"};
    static const int32_t rates[] = {5, 10, 30};
    struct form_row rows[] = {
        {"Start", "Begins.", FORM_BUTTON(NULL)},
        {"Size", "Of the map.", FORM_CHOICE(toy.size, SIZE_COUNT, sizes[toy.size])},
        {"Fog", "Hides things.", FORM_SWITCH(toy.fog, "off", "on")},
        {"Bots", "Against you.", FORM_NUMBER(toy.bots, 0, 2)},
        {"Rate", "Of frames.", FORM_PRESETS(toy.rate, rates, "/s")},
        {"Seed", "Of the waves.", FORM_DIGITS(toy.seed)},
        {"Name", "Yours.", FORM_TEXT(toy.name)},
    };
    for (int row = 0; row < ROW_COUNT; row++) {
        rows[row].hidden = toy.hidden >> row & 1;
        rows[row].dimmed = toy.dimmed >> row & 1;
    }
    form_set_rows(&toy.form, rows, COUNT_OF(rows));
}

static enum form_outcome press(uint32_t code)
{
    set_rows();
    return form_press(&toy.form, NULL, (struct key){.code = code});
}

static void type(const char *keys)
{
    for (; *keys != '\0'; keys++) {
        press((uint32_t)*keys);
    }
}

/* The rows alone if `rows` is positive, or else the page. Valid until the next call. */
static const char *draw(int rows)
{
    static struct buffer text;
    struct canvas canvas = {0};
    canvas_resize(&canvas, CANVAS_MIN_COLUMNS, rows > 0 ? rows : CANVAS_MIN_ROWS);
    set_rows();
    if (rows > 0) {
        form_draw_rows(&toy.form, &canvas, (struct box){0, 0, 30, rows});
    } else {
        form_draw(&toy.form, NULL, &canvas);
    }
    buffer_truncate(&text, 0);
    canvas_to_text(&canvas, &text);
    canvas_free(&canvas);
    return buffer_text(&text);
}

static enum form_outcome click(int y)
{
    draw(ROW_COUNT);
    return form_press(&toy.form, NULL, (struct key){INPUT_CLICK, {3, y}});
}

TEST(a_choice_goes_round_a_switch_flips_and_a_number_stops_at_its_ends)
{
    open_toy(FORM_VALUES_AT_RIGHT, SIZE);
    ck_assert_int_eq(press(INPUT_LEFT), FORM_CHANGED);
    ck_assert_int_eq(toy.size, SIZE_LARGE);
    type("ll");
    ck_assert_int_eq(toy.size, SIZE_MEDIUM);
    type("jh");
    ck_assert(toy.fog);
    type("jh");
    ck_assert_int_eq(toy.bots, 0);
    type("lll");
    ck_assert_int_eq(toy.bots, 2);
}

TEST(presets_are_entered_from_between_two_and_go_round)
{
    static const int32_t steps[][3] = {
        {7, 'l', 10}, {7, 'h', 5}, {10, 'l', 30}, {30, 'l', 5}, {5, 'h', 30}};
    open_toy(FORM_VALUES_AT_RIGHT, RATE);
    for (int i = 0; i < COUNT_OF(steps); i++) {
        toy.rate = steps[i][0];
        press((uint32_t)steps[i][1]);
        ck_assert_int_eq(toy.rate, steps[i][2]);
    }
}

TEST(the_first_digit_starts_a_new_number_and_none_overflows_it)
{
    open_toy(FORM_VALUES_AT_RIGHT, SEED);
    type("123");
    press(INPUT_BACKSPACE);
    type("9");
    ck_assert_uint_eq(toy.seed, 129);
    type("l18446744073709551616");
    ck_assert_uint_eq(toy.seed, UINT64_MAX / 10);
    type("5");
    ck_assert_uint_eq(toy.seed, UINT64_MAX);
    type("l");
    ck_assert_uint_eq(toy.seed, 0);
}

TEST(text_takes_the_letters_that_would_move_or_leave)
{
    open_toy(FORM_VALUES_IN_COLUMN, NAME);
    type("jk q");
    ck_assert_str_eq(toy.name.text, "jk q");
    ck_assert_int_eq(press(INPUT_RIGHT), FORM_UNCHANGED);
    ck_assert_int_eq(press(INPUT_ESCAPE), FORM_CLOSED);
}

TEST(enter_accepts_from_any_row_but_a_click_only_from_a_button)
{
    open_toy(FORM_VALUES_AT_RIGHT, START);
    ck_assert_int_eq(press(INPUT_RIGHT), FORM_UNCHANGED);
    ck_assert_int_eq(click(SIZE), FORM_CHANGED);
    ck_assert_int_eq(press(INPUT_ENTER), FORM_ACCEPTED);
    ck_assert_int_eq(toy.size, SIZE_MEDIUM);
    ck_assert_int_eq(click(NAME), FORM_UNCHANGED);
    ck_assert_int_eq(click(ROW_COUNT), FORM_UNCHANGED);
    ck_assert_int_eq(click(START), FORM_ACCEPTED);
}

TEST(among_settings_enter_changes_a_value_and_right_presses_a_button)
{
    open_toy(FORM_SETTINGS, START);
    ck_assert_int_eq(press(INPUT_LEFT), FORM_UNCHANGED);
    ck_assert_int_eq(press(INPUT_RIGHT), FORM_ACCEPTED);
    press(INPUT_DOWN);
    ck_assert_int_eq(press(INPUT_ENTER), FORM_CHANGED);
    ck_assert_int_eq(toy.size, SIZE_MEDIUM);
}

TEST(hidden_rows_are_skipped_and_the_selection_keeps_its_row)
{
    open_toy(FORM_VALUES_AT_RIGHT, BOTS);
    set_rows();
    toy.hidden = 1 << SIZE | 1 << RATE;
    ck_assert_ptr_null(strstr(draw(ROW_COUNT), "Size"));
    ck_assert_int_eq(form_selected(&toy.form), BOTS);
    press(INPUT_DOWN);
    ck_assert_int_eq(form_selected(&toy.form), SEED);
    toy.hidden = 1 << SEED | 1 << NAME;
    set_rows();
    ck_assert_int_eq(form_selected(&toy.form), RATE);
}

TEST(a_form_whose_rows_are_all_hidden_can_only_be_closed)
{
    open_toy(FORM_SETTINGS, SIZE);
    set_rows();
    toy.hidden = (1 << ROW_COUNT) - 1;
    ck_assert_int_eq(press(INPUT_RIGHT), FORM_UNCHANGED);
    ck_assert_int_eq(press(INPUT_ENTER), FORM_UNCHANGED);
    ck_assert_ptr_null(strstr(draw(0), "Of the map."));
    ck_assert_int_eq(press(INPUT_ESCAPE), FORM_CLOSED);
}

TEST_EACH(a_dimmed_row_can_be_selected_but_not_used, ROW_COUNT)
{
    open_toy(FORM_VALUES_AT_RIGHT, START);
    toy.dimmed = 1U << row;
    ck_assert_int_eq(click(row), FORM_UNCHANGED);
    ck_assert_int_eq(form_selected(&toy.form), row);
    ck_assert_int_eq(press(INPUT_RIGHT), FORM_UNCHANGED);
    ck_assert_int_eq(press('7'), FORM_UNCHANGED);
    ck_assert_ptr_null(strpbrk(draw(ROW_COUNT), "<_"));
}

TEST(each_style_places_its_values_and_a_long_form_scrolls)
{
    open_toy(FORM_VALUES_AT_RIGHT, SIZE);
    ck_assert_str_eq(draw(3), "  Start\n"
                              "> Size             < small >\n"
                              "  Fog                  off   v\n");
    toy.form.style = FORM_SETTINGS;
    ck_assert_str_eq(draw(3), "  Start\n"
                              "> Size                 small\n"
                              "  Fog                    off v\n");
    toy.form.style = FORM_VALUES_IN_COLUMN;
    ck_assert_contains(draw(3), "> Size          < small >\n");
    press(INPUT_END);
    type("Ada");
    ck_assert_str_eq(draw(3), "  Rate            7/s        ^\n"
                              "  Seed            42\n"
                              "> Name            Ada_\n");
}

TEST(the_page_shows_the_rows_help_or_an_error_until_the_next_key)
{
    open_toy(FORM_VALUES_AT_RIGHT, START);
    ck_assert_contains(draw(0), "Begins.");
    ck_assert_ptr_null(strstr(draw(0), "Right change"));
    error_format(&toy.form.page.error, "No such map.");
    ck_assert_contains(draw(0), "No such map.");
    press(INPUT_DOWN);
    ck_assert_contains(draw(0), "Of the map.");
    ck_assert_contains(draw(0), "Right change");
}
