#include <locale.h>
#include <string.h>

#include "base/random.h"
#include "support/harness.h"
#include "term/painter.h"
#include "terminal/emulator.h"

struct painter_fixture {
    const struct painter *painter;
    void *state;
    struct depth depth;
    struct canvas canvas;
    struct frame_diff diff;
    struct emulator emulator;
};

static void fixture_open(struct painter_fixture *fixture, const struct painter *painter,
                         const char *type, int colours, bool utf8)
{
    struct error error;
    ck_assert_ptr_nonnull(setlocale(LC_CTYPE, utf8 ? "C.UTF-8" : "C"));
    *fixture =
        (struct painter_fixture){painter, painter->open(type, &error), .depth = {colours, false}};
    ck_assert_msg(fixture->state != NULL, "%s", error.text);
    canvas_resize(&fixture->canvas, 80, 24);
    fixture->canvas.utf8 = utf8;
    emulator_open(&fixture->emulator, 80, 24);
}

static void fixture_close(struct painter_fixture *fixture)
{
    fixture->painter->close(fixture->state);
    canvas_free(&fixture->canvas);
    frame_diff_free(&fixture->diff);
    emulator_close(&fixture->emulator);
}

/* Demands that every control sequence is one that mosh, screen and the Linux console all have. */
static void require_common_sequences(const char *output)
{
    for (const char *at = output; (at = strstr(at, "\033[")) != NULL;) {
        at += 2 + strspn(at + 2, "0123456789;?");
        REQUIRE(*at != '\0' && strchr("@ABCDGHJKLMPXdhlmr", *at) != NULL, "a sequence ends in '%c'",
                *at);
    }
}

static void require_same_text(struct painter_fixture *fixture)
{
    struct buffer drawn = {0};
    canvas_to_text(&fixture->canvas, &drawn);
    const char *shown = emulator_text(&fixture->emulator);
    for (const char *at = buffer_text(&drawn); *at != '\0'; at++, shown++) {
        shown += *at == '\n' ? strspn(shown, " ") : 0;
        REQUIRE(*shown == *at, "shown \"%.20s\"; drawn \"%.20s\"", shown, at);
    }
    buffer_free(&drawn);
}

/* Paints, demands that the terminal shows the canvas, and returns the bytes that took. */
static size_t paint_and_compare(struct painter_fixture *fixture)
{
    struct buffer out = {0};
    frame_diff_update(&fixture->diff, &fixture->canvas, fixture->depth);
    fixture->painter->paint(fixture->state, &fixture->diff, &out);
    require_common_sequences(buffer_text(&out));
    emulator_feed(&fixture->emulator, buffer_text(&out), out.length);
    for (int y = 0; y < fixture->canvas.rows; y++) {
        for (int x = 0; x < fixture->canvas.columns; x++) {
            struct glyph drawn = *canvas_at(&fixture->canvas, x, y);
            struct shade wanted = shade_of(drawn, fixture->depth);
            struct shaded_glyph shown = emulator_cell(&fixture->emulator, x, y);
            REQUIRE(shown.character == drawn.character &&
                        (drawn.character == 0 || shade_equal(shown.shade, wanted)),
                    "at %d,%d: U+%04X in %d on %d, style %d; drawn U+%04X in %d on %d, style %d", x,
                    y, shown.character, shown.shade.ink, shown.shade.paper, shown.shade.style,
                    drawn.character, wanted.ink, wanted.paper, wanted.style);
        }
    }
    require_same_text(fixture);
    struct point cursor = emulator_cursor(&fixture->emulator);
    REQUIRE(point_equal(cursor, fixture->canvas.cursor), "the cursor is at %d,%d", cursor.x,
            cursor.y);
    size_t bytes = out.length;
    buffer_free(&out);
    return bytes;
}

static void draw_at_random(struct canvas *canvas, struct random *random)
{
    static const char *const words[] = {"g9",
                                        "##",
                                        ". ",
                                        "  ",
                                        "a b  c",
                                        "\u2588\u2584",
                                        "\u57CE\u58C1",
                                        "caf\u00E9",
                                        "cafe\u0301",
                                        "cafe\u0300",
                                        "\u0E17\u0E35\u0E48",
                                        " \u0301",
                                        "\u57CE\u0301"};
    struct pen pen;
    pen.ink = random_below(random, COLOUR_COUNT);
    pen.paper = random_below(random, 2) * (COLOUR_COUNT - 1);
    pen.paper = random_below(random, pen.paper + 1);
    pen.style = random_below(random, 8);
    int x = random_between(random, -2, canvas->columns);
    int y = random_below(random, canvas->rows);
    int height = random_between(random, 1, 4);
    if (random_chance(random, 10)) {
        canvas_fill(canvas, (struct box){x, y, random_below(random, 90), height}, ' ', pen);
        return;
    }
    const char *word = words[random_below(random, COUNT_OF(words))];
    for (int i = 0; i < height; i++) {
        canvas_text(canvas, x, y + i, pen, word);
    }
}

static const struct {
    const struct painter *painter;
    const char *type;
    int colours;
} terminals[] = {
    {&curses_painter, "xterm-256color", 256},
    {&curses_painter, "xterm-256color", SHADE_TRUE_COLOURS},
    {&curses_painter, "screen-256color", 256},
    {&curses_painter, "xterm-256color", 16},
    {&curses_painter, "xterm", 8},
    {&curses_painter, "xterm-256color", 0},
    {&curses_painter, "xterm", 0},
    {&curses_painter, "vt100", 0},
    {&tickit_painter, "", SHADE_TRUE_COLOURS},
    {&tickit_painter, "", 256},
    {&tickit_painter, "", 16},
    {&tickit_painter, "", 8},
    {&tickit_painter, "", 0},
};

/* The last row is the first again in ASCII, the only case in which ncurses uses REP. */
TEST_EACH(a_terminal_shows_what_the_canvas_holds, COUNT_OF(terminals) + 1)
{
    struct painter_fixture fixture;
    int kind = row % COUNT_OF(terminals);
    fixture_open(&fixture, terminals[kind].painter, terminals[kind].type, terminals[kind].colours,
                 kind == row);
    struct random random = random_stream(1, row);
    for (int frame = 0; frame < 120; frame++) {
        if (frame % 40 == 39) {
            int columns = random_between(&random, 60, 130);
            int rows = random_between(&random, 10, 40);
            canvas_resize(&fixture.canvas, columns, rows);
            emulator_resize(&fixture.emulator, columns, rows);
            fixture.depth.colour_blind = !fixture.depth.colour_blind;
        }
        for (int strokes = random_below(&random, 60); strokes > 0; strokes--) {
            draw_at_random(&fixture.canvas, &random);
        }
        int x = random_below(&random, fixture.canvas.columns);
        canvas_set_cursor(&fixture.canvas, x, random_below(&random, 2 * fixture.canvas.rows));
        paint_and_compare(&fixture);
    }
    fixture_close(&fixture);
}

/* ncurses repeats characters only outside UTF-8, and scrolls when it sees that rows have moved. */
TEST_EACH(rules_and_scrolling_need_no_rare_sequence, COUNT_OF(terminals))
{
    static const int tops[] = {0, 4, 1, 2, 9, 0};
    struct painter_fixture fixture;
    fixture_open(&fixture, terminals[row].painter, terminals[row].type, terminals[row].colours,
                 false);
    for (int frame = 0; frame < COUNT_OF(tops); frame++) {
        for (int y = 2; y < 22; y++) {
            canvas_fill(&fixture.canvas, (struct box){0, y, 70, 1},
                        (uint32_t)('A' + y + tops[frame]), INK(COLOUR_RED));
        }
        paint_and_compare(&fixture);
    }
    fixture_close(&fixture);
}

TEST_EACH(only_what_changed_is_sent, COUNT_OF(terminals))
{
    struct painter_fixture fixture;
    fixture_open(&fixture, terminals[row].painter, terminals[row].type, terminals[row].colours,
                 true);
    canvas_fill(&fixture.canvas, (struct box){0, 0, 80, 23}, '~',
                PEN(COLOUR_BLUE, COLOUR_DARK_BLUE, 0));
    ck_assert_uint_gt(paint_and_compare(&fixture), 80 * 23);
    ck_assert_uint_eq(paint_and_compare(&fixture), 0);
    canvas_text(&fixture.canvas, 10, 10, INK(COLOUR_RED), "g9");
    ck_assert_uint_lt(paint_and_compare(&fixture), 64);

    canvas_set_cursor(&fixture.canvas, 40, 12);
    ck_assert_uint_le(paint_and_compare(&fixture), strlen("\033[13;41H"));

    /* The ink of a blank cannot be seen. */
    canvas_put(&fixture.canvas, 0, 23, ' ', PEN(COLOUR_GOLD, COLOUR_DEFAULT, PEN_BOLD));
    ck_assert_uint_eq(paint_and_compare(&fixture), 0);
    fixture_close(&fixture);
}

static int count_ink_changes(struct painter_fixture *fixture)
{
    struct buffer out = {0};
    frame_diff_update(&fixture->diff, &fixture->canvas, fixture->depth);
    fixture->painter->paint(fixture->state, &fixture->diff, &out);
    int count = 0;
    for (const char *at = buffer_text(&out); (at = strstr(at, "38;5;")) != NULL; at++) {
        count++;
    }
    buffer_free(&out);
    return count;
}

TEST_EACH(each_colour_is_set_once_a_frame_and_the_last_is_used_first_in_the_next, 3)
{
    struct painter_fixture fixture;
    fixture_open(&fixture, row == 0 ? &tickit_painter : &curses_painter,
                 row == 2 ? "screen-256color" : "xterm-256color", 256, true);
    for (uint32_t letter = 'a'; letter <= 'b'; letter++) {
        for (int i = 0; i < 40; i++) {
            struct pen pen = INK(i / 2 % 2 == 0 ? COLOUR_RED : COLOUR_LIME);
            canvas_put(&fixture.canvas, i % 8 * 2, i / 8, letter + 2 * (uint32_t)(i / 8), pen);
        }
        ck_assert_int_eq(count_ink_changes(&fixture), letter == 'a' ? 2 : 1);
    }
    fixture_close(&fixture);
}
