#include "view/widgets/dialog.h"

#include <string.h>

#include "base/integer.h"
#include "base/utf8.h"

enum {
    WINDOW_COLUMNS = 62,
    CHROME_ROWS = 4, /* the border, and the hints under a blank row */
};

static bool is_continuation(char byte)
{
    return ((uint8_t)byte & 0xc0) == 0x80;
}

static void type(struct dialog *dialog, uint32_t code)
{
    size_t length = strlen(dialog->text);
    if (code == INPUT_BACKSPACE) {
        while (length > 0 && is_continuation(dialog->text[--length])) {
        }
    } else if (code == (INPUT_CONTROL | 'u')) {
        length = 0;
    } else if (key_is_text(code) && length + UTF8_MAX_BYTES < sizeof dialog->text) {
        length = dialog->is_touched ? length : 0;
        length += utf8_encode(code, dialog->text + length);
    }
    dialog->text[length] = '\0';
    dialog->is_touched = true;
}

struct focus dialog_focus(const struct dialog *dialog)
{
    struct focus focus = list_focus();
    focus.field = dialog->items == NULL ? FOCUS_TEXT : FOCUS_NO_FIELD;
    return focus;
}

enum dialog_outcome dialog_press(struct dialog *dialog, const struct settings *settings,
                                 struct key key)
{
    if (dialog->items != NULL) {
        int32_t action = list_press(&dialog->list, settings, key);
        return action == LIST_CHOOSE ? DIALOG_ACCEPTED
               : action == LIST_BACK ? DIALOG_CANCELLED
                                     : DIALOG_OPEN;
    }
    if (key.code == INPUT_ESCAPE ||
        (key.code == INPUT_ENTER && dialog->text[0] == '\0' && !dialog->may_be_empty)) {
        return DIALOG_CANCELLED;
    }
    if (key.code == INPUT_ENTER) {
        return DIALOG_ACCEPTED;
    }
    type(dialog, key.code);
    return DIALOG_OPEN;
}

static void draw_field(const struct dialog *dialog, struct canvas *canvas, struct box row)
{
    const char *tail = canvas_tail(canvas, dialog->text, row.width - 1);
    struct pen pen = PEN(COLOUR_WHITE, COLOUR_BAR, dialog->is_touched ? 0 : PEN_REVERSE);
    canvas_fill(canvas, row, ' ', PEN(COLOUR_WHITE, COLOUR_BAR, 0));
    int32_t caret_x = canvas_text(canvas, row.x, row.y, pen, tail);
    canvas_put(canvas, caret_x, row.y, '_', PEN(COLOUR_GOLD, COLOUR_BAR, PEN_BOLD));
    canvas_set_cursor(canvas, caret_x, row.y);
    canvas_text(canvas, row.x, row.y + 2, INK(COLOUR_GREY), "Enter accepts  Esc cancels");
}

void dialog_draw(struct dialog *dialog, const struct settings *settings, struct canvas *canvas)
{
    static const struct key_hint hints[] = {{LIST_CHOOSE, "choose"}, {LIST_BACK, "back"}};
    const char *note = dialog->note != NULL ? dialog->note : "";
    struct box measure = box_inside((struct box){.width = WINDOW_COLUMNS});
    int32_t note_rows =
        canvas_paragraph(canvas, measure, INK(COLOUR_DEFAULT), note) + (dialog->note != NULL);
    int32_t body_rows = int_min(dialog->items != NULL ? dialog->list.count : 1,
                                canvas->rows - CHROME_ROWS - note_rows);
    struct box window = box_centred((struct box){0, 0, canvas->columns, canvas->rows},
                                    WINDOW_COLUMNS, note_rows + body_rows + CHROME_ROWS);
    struct box inside = box_inside(window);
    canvas_window(canvas, window, INK(COLOUR_SILVER), dialog->title);
    canvas_paragraph(canvas, inside, INK(COLOUR_DEFAULT), note);
    inside.y += note_rows;
    inside.height = body_rows;
    if (dialog->items == NULL) {
        draw_field(dialog, canvas, inside);
        return;
    }
    list_draw(&dialog->list, canvas, inside, dialog->items);
    keymap_draw_hints(&list_keymap, settings, canvas,
                      (struct point){inside.x, inside.y + body_rows + 1}, hints, COUNT_OF(hints));
}
