#include "view/game/windows/window.h"

#include "base/integer.h"

enum {
    SCROLL_STEP_ROWS = 8,
};

struct box window_draw_frame(const struct game_screen *screen, struct canvas *canvas, int32_t width,
                             int32_t height, const char *title)
{
    struct box window = box_centred(screen->layout.window, width, height);
    canvas_modal_window(canvas, window, INK(COLOUR_GOLD), title);
    return box_inside(window);
}

bool window_draw_fitted(struct game_screen *screen, struct canvas *canvas, int32_t width,
                        const char *title, window_writer *write)
{
    struct sheet trial = {.canvas = canvas,
                          .box = box_inside(box_centred(screen->layout.window, width, 0))};
    write(screen, &trial);
    struct box box = window_draw_frame(screen, canvas, width, trial.row + 2, title);
    screen->window_frame = box_centred(screen->layout.window, width, trial.row + 2);
    int32_t spare_rows = trial.row - box.height;
    screen->scroll_rows = int_clamp(screen->scroll_rows, 0, spare_rows);
    struct sheet sheet = {.canvas = canvas, .box = box, .row = -screen->scroll_rows};
    write(screen, &sheet);
    struct pen mark = PEN(COLOUR_GOLD, 0, PEN_REVERSE);
    if (screen->scroll_rows > 0) {
        canvas_put(canvas, box.x + box.width + 1, box.y, '^', mark);
    }
    if (screen->scroll_rows < spare_rows) {
        canvas_put(canvas, box.x + box.width + 1, box.y + box.height - 1, 'v', mark);
    }
    return spare_rows > 0;
}

int32_t window_draw_text(struct game_screen *screen, struct canvas *canvas, int32_t width,
                         const char *title, window_writer *write)
{
    static const struct key_hint hints[] = {{LIST_BACK, "close"}, {LIST_DOWN, "read on"}};
    bool scrolls = window_draw_fitted(screen, canvas, width, title, write);
    return window_draw_hints(screen, canvas, hints, COUNT_OF(hints) - !scrolls);
}

void window_put_pointer(struct sheet *sheet, bool is_selected)
{
    if (is_selected) {
        sheet_set_cursor(sheet);
    }
    sheet_put(sheet, BOLD(COLOUR_GOLD), "%s", is_selected ? "> " : "  ");
}

int32_t window_draw_hints(const struct game_screen *screen, struct canvas *canvas,
                          const struct key_hint hints[], int32_t count)
{
    if (screen->overrides.instructions != NULL) {
        return canvas->columns;
    }
    struct point at = {screen->layout.bottom_bar.x, screen->layout.bottom_bar.y + 2};
    return keymap_draw_hints(&list_keymap, screen->settings, canvas, at, hints, count);
}

void window_draw_game_hint(const struct game_screen *screen, struct canvas *canvas, int32_t x,
                           enum game_action action, const char *word)
{
    keymap_draw_hints(&game_keymap, screen->settings, canvas,
                      (struct point){x, screen->layout.bottom_bar.y + 2},
                      &(struct key_hint){(int32_t)action, word}, 1);
}

bool window_key_is(const struct game_screen *screen, struct key key, enum game_action action)
{
    return keymap_action(&game_keymap, screen->settings, key.code) == (int32_t)action;
}

int32_t window_scroll(struct game_screen *screen, struct key key)
{
    int32_t action = keymap_action(&list_keymap, screen->settings, key.code);
    screen->scroll_rows +=
        (action == LIST_DOWN) - (action == LIST_UP) +
        SCROLL_STEP_ROWS * ((action == LIST_PAGE_DOWN) - (action == LIST_PAGE_UP));
    return action;
}

void window_press_text(struct game_screen *screen, struct key key, enum game_action opener)
{
    int32_t action = window_scroll(screen, key);
    if (action == LIST_BACK || action == LIST_CHOOSE || key.code == INPUT_CLICK ||
        window_key_is(screen, key, opener) || window_key_is(screen, key, GAME_DROP)) {
        screen->window = WINDOW_NONE;
    }
}

bool window_press_list(struct game_screen *screen, struct key key, int32_t count,
                       enum game_action opener)
{
    screen->list.count = count;
    int32_t action = list_press(&screen->list, screen->settings, key);
    int32_t digit = keymap_action(&game_keymap, screen->settings, key.code) - GAME_TOWER_1;
    if (action == KEYMAP_NO_ACTION && digit >= 0 && digit < int_min(count, TOWER_KEY_COUNT)) {
        screen->list.selected = digit;
        return true;
    }
    if (action == LIST_LEFT || action == LIST_RIGHT) {
        screen->list.selected =
            int_clamp(screen->list.selected + (action == LIST_RIGHT ? 1 : -1), 0, count - 1);
    }
    if (action == LIST_BACK || window_key_is(screen, key, opener) ||
        window_key_is(screen, key, GAME_DROP)) {
        screen->window = WINDOW_NONE;
    }
    return action == LIST_CHOOSE;
}
