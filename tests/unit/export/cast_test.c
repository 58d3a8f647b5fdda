#include "export/cast.h"
#include "support/harness.h"

TEST(a_frame_holds_only_what_changed)
{
    struct cast cast;
    cast_begin(&cast, 10, 2, "a \"title\"");
    ck_assert_contains(buffer_text(&cast.text),
                       "{\"version\":2,\"width\":10,\"height\":2,\"title\":\"a \\\"title\\\"\"");
    canvas_text(&cast.canvas, 0, 0, INK(COLOUR_DEFAULT), "same");
    cast_frame(&cast, 0);
    ck_assert_contains(buffer_text(&cast.text), "[1;1Hsame");

    buffer_truncate(&cast.text, 0);
    canvas_text(&cast.canvas, 0, 0, INK(COLOUR_DEFAULT), "same");
    cast_frame(&cast, 100);
    ck_assert_str_eq(buffer_text(&cast.text), "");

    canvas_text(&cast.canvas, 0, 0, INK(COLOUR_DEFAULT), "same");
    canvas_text(&cast.canvas, 3, 1, PEN(COLOUR_GOLD, COLOUR_BLACK, PEN_BOLD), "x");
    cast_frame(&cast, 1250);
    ck_assert_str_eq(buffer_text(&cast.text),
                     "[1.25,\"o\",\"\\u001b[2;4H\\u001b[0;1;38;5;220;48;5;16mx\\u001b[0m\"]\n");
    cast_free(&cast);
}
