#include <locale.h>

#include "support/harness.h"
#include "view/widgets/canvas.h"

#define WIDE "\u57CE"

static const struct pen plain;

static struct canvas blank(int columns, int rows, bool utf8)
{
    ck_assert_ptr_nonnull(setlocale(LC_CTYPE, "C.UTF-8"));
    struct canvas canvas = {.utf8 = utf8};
    canvas_resize(&canvas, columns, rows);
    return canvas;
}

/* Also frees the canvas. */
static void expect(struct canvas *canvas, const char *text)
{
    struct buffer out = {0};
    canvas_to_text(canvas, &out);
    ck_assert_str_eq(buffer_text(&out), text);
    buffer_free(&out);
    canvas_free(canvas);
}

TEST(drawing_is_clipped_on_every_side)
{
    struct canvas canvas = blank(4, 3, false);
    ck_assert_int_eq(canvas_text(&canvas, -2, 0, plain, "abcdefgh"), 6);
    canvas_text(&canvas, 0, -1, plain, "above");
    canvas_fill(&canvas, (struct box){2, 2, 9, 9}, '#', plain);
    ck_assert_ptr_null(canvas_at(&canvas, 4, 0));
    ck_assert_ptr_null(canvas_at(&canvas, 0, 3));
    expect(&canvas, "cdef\n\n  ##\n");
}

TEST(no_text_can_drive_the_terminal)
{
    struct canvas canvas = blank(12, 1, true);
    canvas_text(&canvas, 0, 0, plain, "a\033[2J\a\r\xC2\x9B\xFF!");
    expect(&canvas, "a?[2J???\?!\n");
}

TEST(without_utf8_every_other_character_is_one_question_mark)
{
    struct canvas canvas = blank(9, 1, false);
    ck_assert_int_eq(canvas_measure(&canvas, "\u00E9" WIDE), 2);
    canvas_printf(&canvas, 0, 0, plain, "%s=%d", "\u00E9" WIDE, 12);
    expect(&canvas, "?\?=12\n");
}

TEST(half_of_a_wide_character_is_never_left_behind)
{
    struct canvas canvas = blank(6, 4, true);
    for (int y = 0; y < 3; y++) {
        ck_assert_int_eq(canvas_text(&canvas, 0, y, plain, WIDE WIDE "."), 5);
    }
    canvas_put(&canvas, 1, 0, 'x', plain);
    canvas_put(&canvas, 2, 1, 'x', plain);
    canvas_text(&canvas, 1, 2, plain, WIDE);
    canvas_text(&canvas, -1, 3, plain, WIDE "abcd" WIDE);
    expect(&canvas, " x" WIDE ".\n" WIDE "x .\n " WIDE " .\n abcd\n");
}

TEST(cut_text_stops_before_a_character_that_does_not_fit)
{
    struct canvas canvas = blank(9, 1, true);
    ck_assert_int_eq(canvas_text_cut(&canvas, 0, 0, 3, plain, "e\u0301b" WIDE), 2);
    ck_assert_int_eq(canvas_text_cut(&canvas, 5, 0, -1, plain, "none"), 5);
    expect(&canvas, "eb\n");
}

TEST(a_paragraph_wraps_at_spaces_and_counts_what_it_cannot_show)
{
    struct canvas canvas = blank(9, 6, false);
    const char *text = "one two three\n\nunbreakable end of it all";
    ck_assert_int_eq(canvas_paragraph(&canvas, (struct box){0, 0, 7, 0}, plain, text), 7);
    ck_assert_int_eq(canvas_paragraph(&canvas, (struct box){1, 0, 7, 5}, plain, text), 7);
    expect(&canvas, " one two\n three\n\n unbreak\n able\n\n");
}

TEST(a_window_blanks_its_inside_and_cuts_its_title)
{
    struct canvas canvas = blank(11, 3, false);
    canvas_fill(&canvas, (struct box){0, 0, 11, 3}, '.', plain);
    canvas_window(&canvas, (struct box){0, 0, 10, 3}, INK(COLOUR_GOLD), "Scores");
    ck_assert_int_eq(canvas_at(&canvas, 3, 0)->pen.style, PEN_BOLD);
    ck_assert_int_eq(canvas_at(&canvas, 9, 2)->pen.ink, COLOUR_GOLD);
    expect(&canvas, "+- Scor -+.\n|        |.\n+--------+.\n");
}
