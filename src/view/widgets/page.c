#include "view/widgets/page.h"

#include <inttypes.h>
#include <stddef.h>

#include "base/integer.h"

enum {
    PROGRESS_COLUMNS = 44,
    PROGRESS_ROWS = 5,
    FOOT_ROWS = 4,
    MAX_TEXT_ROWS = 6,
    EDGE_COLUMNS = 1,
    LIST_TOP_ROW = 3,
    NARROW_COLUMNS = 46,
    MARGIN_COLUMNS = 2,
};

static const struct binding bindings[] = {
    [PAGE_DELETE] = {"delete", {'x', INPUT_DELETE}, "delete a save or a replay", ACTS_ONCE},
};

const struct keymap page_keymap = {"saves", "Saves and replays", bindings, COUNT_OF(bindings)};

struct box page_area(const struct canvas *canvas)
{
    return (struct box){(canvas->columns - CANVAS_MIN_COLUMNS) / 2,
                        (canvas->rows - CANVAS_MIN_ROWS) / 2, CANVAS_MIN_COLUMNS, CANVAS_MIN_ROWS};
}

int32_t page_press(struct page *page, const struct settings *settings, struct key key)
{
    page->error.text[0] = '\0';
    return list_press(&page->list, settings, key);
}

static void draw_hints(const struct page *page, const struct settings *settings,
                       struct canvas *canvas, struct point at)
{
    const struct {
        const struct keymap *keymap;
        struct key_hint hint;
    } hints[] = {
        {&list_keymap, {LIST_DOWN, page->list.count > 1 ? "next" : NULL}},
        {&list_keymap, {LIST_CHOOSE, page->list.count > 0 ? page->choose_hint : NULL}},
        {&list_keymap, {LIST_RIGHT, page->sideways_hint}},
        {&page_keymap, {PAGE_DELETE, page->list.count > 0 ? page->delete_hint : NULL}},
        {page->own_keymap, page->own_hint},
        {&list_keymap, {LIST_BACK, page->back_hint != NULL ? page->back_hint : "back"}},
    };
    for (int32_t i = 0; i < COUNT_OF(hints); i++) {
        if (hints[i].hint.word != NULL) {
            at.x = keymap_draw_hints(hints[i].keymap, settings, canvas, at, &hints[i].hint, 1);
        }
    }
}

void page_draw_foot(const struct page *page, const struct settings *settings, struct canvas *canvas,
                    struct box above)
{
    struct box area = page_area(canvas);
    struct point hints = {area.x + EDGE_COLUMNS + MARGIN_COLUMNS, area.y + area.height - 1};
    bool is_error = page->error.text[0] != '\0';
    const char *words = is_error ? page->error.text : page->help != NULL ? page->help : "";
    struct pen pen = is_error ? BOLD(COLOUR_RED) : INK(COLOUR_MINT);

    /* A long message, such as one with a path in it, takes its room from whatever is above. */
    struct box text = {above.x + MARGIN_COLUMNS, 0, above.width - 2 * MARGIN_COLUMNS, 0};
    text.height = int_min(canvas_paragraph(canvas, text, pen, words), MAX_TEXT_ROWS);
    text.y = int_min(above.y + above.height + 1, hints.y - text.height);
    canvas_fill(canvas, (struct box){above.x, text.y, above.width, text.height}, ' ', pen);
    canvas_paragraph(canvas, text, pen, words);
    draw_hints(page, settings, canvas, hints);
}

static void draw_heading(const struct list_item *heading, struct canvas *canvas, struct box list)
{
    struct pen pen = BOLD(COLOUR_GOLD);
    if (heading->label != NULL) {
        canvas_text(canvas, list.x + MARGIN_COLUMNS, list.y - 1, pen, heading->label);
    }
    if (heading->detail != NULL) {
        canvas_text_right(canvas, list.x + list.width - MARGIN_COLUMNS, list.y - 1, pen,
                          heading->detail);
    }
}

void page_draw_bar(struct canvas *canvas, struct box row, const char *left, const char *right)
{
    struct pen pen = PEN(COLOUR_WHITE, COLOUR_BAR, canvas->colours > 0 ? PEN_BOLD : PEN_REVERSE);
    int32_t right_x = row.x + row.width - 1 - canvas_measure(canvas, right);
    canvas_fill(canvas, (struct box){row.x, row.y, row.width, 1}, ' ', pen);
    canvas_text(canvas, right_x, row.y, pen, right);
    canvas_text_cut(canvas, row.x + 1, row.y, right_x - row.x - 2, pen, left);
    canvas_set_cursor(canvas, row.x + 1, row.y);
}

void page_draw(struct page *page, const struct settings *settings, struct canvas *canvas)
{
    struct box area = page_area(canvas);
    page_draw_bar(canvas, area, page->title, page->subtitle != NULL ? page->subtitle : "");
    struct box list = {area.x + EDGE_COLUMNS, area.y + LIST_TOP_ROW,
                       page->is_narrow ? NARROW_COLUMNS : area.width - 2 * EDGE_COLUMNS,
                       area.height - LIST_TOP_ROW - FOOT_ROWS};
    if (page->list.count > 0) {
        list.height = int_min(list.height, page->list.count);
        draw_heading(&page->heading, canvas, list);
        list_draw(&page->list, canvas, list, page->items);
    } else if (page->when_empty != NULL) {
        int32_t row = LIST_TOP_ROW + list.height / 2;
        int32_t x = canvas_text_centred(canvas, area, row, INK(COLOUR_SILVER), page->when_empty);
        canvas_set_cursor(canvas, x, area.y + row);
    }
    page_draw_foot(page, settings, canvas, list);
}

void page_draw_too_small(struct canvas *canvas)
{
    canvas_printf(canvas, 0, 0, BOLD(COLOUR_GOLD), "Too small: needs %dx%d, has %dx%d",
                  CANVAS_MIN_COLUMNS, CANVAS_MIN_ROWS, canvas->columns, canvas->rows);
}

void page_draw_progress(struct canvas *canvas, const char *unit, int64_t done, int64_t total)
{
    struct box window = box_centred((struct box){0, 0, canvas->columns, canvas->rows},
                                    PROGRESS_COLUMNS, PROGRESS_ROWS);
    struct box bar = box_inside(window);
    canvas_modal_window(canvas, window, INK(COLOUR_GOLD), "Working");
    canvas_printf(canvas, bar.x, bar.y + 1, INK(COLOUR_DEFAULT), "%" PRId64 " %s", done, unit);
    canvas_text(canvas, bar.x, bar.y + 2, INK(COLOUR_GREY), "Esc stops");
    bar.height = 1;
    canvas_fill(canvas, bar, '.', INK(COLOUR_GREY));
    bar.width = done < total ? (int32_t)(done * bar.width / total) : bar.width;
    canvas_fill(canvas, bar, '#', INK(COLOUR_GOLD));
}
