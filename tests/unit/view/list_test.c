#include "support/harness.h"
#include "view/widgets/list.h"

static int press(struct list *list, uint32_t code)
{
    return list_press(list, NULL, (struct key){.code = code});
}

TEST(a_long_list_scrolls_to_the_selection_and_can_be_clicked)
{
    static const struct list_item items[] = {{"one", NULL, false},
                                             {"two", "2", false},
                                             {"three", "3", true},
                                             {"far too long to fit", "4", false},
                                             {"five", NULL, false}};
    struct list list = {.count = COUNT_OF(items), .selected = 3};
    struct canvas canvas = {0};
    struct buffer text = {0};
    canvas_resize(&canvas, 14, 3);
    list_draw(&list, &canvas, (struct box){0, 0, 14, 3}, items);
    canvas_to_text(&canvas, &text);
    ck_assert_str_eq(text.bytes, "  two      2 ^\n  three    3\n> far too lo v\n");

    ck_assert_int_eq(list_press(&list, NULL, (struct key){INPUT_CLICK, {5, 3}}), KEYMAP_NO_ACTION);
    ck_assert_int_eq(list_press(&list, NULL, (struct key){INPUT_CLICK, {5, 0}}), LIST_CHOOSE);
    ck_assert_int_eq(list.selected, 1);
    buffer_free(&text);
    canvas_free(&canvas);
}

TEST(arrows_wrap_round_and_pages_stop_at_the_ends)
{
    struct list list = {.count = 10, .box = {.height = 5}};
    press(&list, INPUT_UP);
    ck_assert_int_eq(list.selected, 9);
    press(&list, INPUT_PAGE_DOWN);
    ck_assert_int_eq(list.selected, 9);
    press(&list, INPUT_PAGE_UP);
    ck_assert_int_eq(list.selected, 5);
    press(&list, INPUT_END);
    press(&list, 'j');
    ck_assert_int_eq(list.selected, 0);
}

TEST(nothing_can_be_chosen_from_an_empty_list)
{
    struct list list = {0};
    press(&list, INPUT_UP);
    ck_assert_int_eq(list.selected, 0);
    ck_assert_int_eq(press(&list, INPUT_ENTER), KEYMAP_NO_ACTION);
    ck_assert_int_eq(press(&list, INPUT_ESCAPE), LIST_BACK);
}
