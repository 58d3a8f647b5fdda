#include "view/widgets/form.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "base/integer.h"
#include "base/text.h"

enum {
    VALUE_X = 16, /* in a row, for values in a column */
    ARROW_COLUMNS = 2,
    MARGIN_COLUMNS = 2,
    DECIMAL = 10,
};

static_assert(sizeof(enum form_style) == sizeof(int32_t), "a choice reads an enum as an int32_t");

int32_t form_selected(const struct form *form)
{
    return form->row_of_item[form->page.list.selected];
}

/* If all rows are hidden, one that does nothing. */
static const struct form_row *selected_row(const struct form *form)
{
    static const struct form_row none = {.dimmed = true};
    return form->page.list.count > 0 ? &form->rows[form_selected(form)] : &none;
}

void form_set_rows(struct form *form, const struct form_row rows[], int32_t count)
{
    assert(count <= FORM_MAX_ROWS);
    struct list *list = &form->page.list;
    int32_t selected = list->count > 0 ? form_selected(form) : list->selected;
    list->count = 0;
    list->selected = 0;
    for (int32_t row = 0; row < count; row++) {
        form->rows[row] = rows[row];
        if (!rows[row].hidden) {
            form->row_of_item[list->count++] = row;
            list->selected += row < selected;
        }
    }
    list->selected = int_clamp(list->selected, 0, list->count - 1);
}

static int32_t next_number(const struct form_row *row, int32_t step)
{
    int32_t number = *row->value.number;
    if (row->kind == FORM_ROW_AMOUNT) {
        int32_t past_multiple = number % row->step;
        number +=
            step > 0 || past_multiple == 0 ? step * row->step - past_multiple : -past_multiple;
        return int_clamp(number, row->least, row->most);
    }
    if (row->presets == NULL) {
        return int_clamp(number + step, row->least, row->most);
    }
    int32_t next = list_next_preset(row->presets, row->most + 1, number, step);
    return next != number ? next : row->presets[step > 0 ? row->least : row->most];
}

/* False if the row has no value to step through. */
static bool step_value(const struct form_row *row, int32_t step)
{
    if (row->kind == FORM_ROW_CHOICE) {
        int32_t choice;
        memcpy(&choice, row->value.choice, sizeof choice);
        choice = list_cycle(choice, step, row->most + 1);
        memcpy(row->value.choice, &choice, sizeof choice);
    } else if (row->kind == FORM_ROW_SWITCH) {
        *row->value.flag = !*row->value.flag;
    } else if (row->kind == FORM_ROW_NUMBER || row->kind == FORM_ROW_AMOUNT) {
        *row->value.number = next_number(row, step);
    } else if (row->kind == FORM_ROW_DIGITS) {
        *row->value.digits += (uint64_t)(int64_t)step;
    } else {
        return false;
    }
    return true;
}

/* False for a key other than a digit or Backspace. A digit that would overflow is ignored. */
static bool type_digit(uint64_t *number, bool appends, uint32_t code)
{
    if (code == INPUT_BACKSPACE) {
        *number /= DECIMAL;
        return true;
    }
    if (code < '0' || code > '9') {
        return false;
    }
    uint64_t digit = code - '0';
    uint64_t so_far = appends ? *number : 0;
    if (so_far <= (UINT64_MAX - digit) / DECIMAL) {
        *number = so_far * DECIMAL + digit;
    }
    return true;
}

static bool type_amount(struct form *form, const struct form_row *row, uint32_t code)
{
    if (!form->is_typing_digits) {
        form->typed = (uint64_t)int_max(*row->value.number, 0);
    }
    if (!type_digit(&form->typed, form->is_typing_digits, code)) {
        return false;
    }
    int32_t typed = form->typed < INT32_MAX ? (int32_t)form->typed : INT32_MAX;
    *row->value.number = int_clamp(typed, row->least, row->most);
    return true;
}

/* Typing comes before the list's keys, so that "j" in a name does not move down. */
static bool type_in_row(struct form *form, struct key key)
{
    const struct form_row *row = selected_row(form);
    if (!row->dimmed && row->kind == FORM_ROW_AMOUNT) {
        form->is_typing_digits = type_amount(form, row, key.code);
        return form->is_typing_digits;
    }
    form->is_typing_digits = !row->dimmed && row->kind == FORM_ROW_DIGITS &&
                             type_digit(row->value.digits, form->is_typing_digits, key.code);
    return form->is_typing_digits ||
           (!row->dimmed && row->kind == FORM_ROW_TEXT && text_field_press(row->value.field, key));
}

struct focus form_focus(const struct form *form)
{
    const struct form_row *row = selected_row(form);
    struct focus focus = list_focus();
    if (!row->dimmed && (row->kind == FORM_ROW_TEXT || row->kind == FORM_ROW_DIGITS ||
                         row->kind == FORM_ROW_AMOUNT)) {
        focus.field = row->kind == FORM_ROW_TEXT ? FOCUS_TEXT : FOCUS_DIGITS;
    }
    focus.double_click_area = form->page.list.box; /* each click steps a value */
    return focus;
}

enum form_outcome form_press(struct form *form, const struct settings *settings, struct key key)
{
    form->page.error.text[0] = '\0';
    if (type_in_row(form, key)) {
        return FORM_CHANGED;
    }
    int32_t action = list_press(&form->page.list, settings, key);
    if (action != LIST_CHOOSE && action != LIST_LEFT && action != LIST_RIGHT) {
        return action == LIST_BACK ? FORM_CLOSED : FORM_UNCHANGED;
    }
    const struct form_row *row = selected_row(form);
    bool is_settings = form->style == FORM_SETTINGS;
    if (row->kind == FORM_ROW_BUTTON) {
        bool presses = action == LIST_CHOOSE || (is_settings && action == LIST_RIGHT);
        return presses && !row->dimmed ? FORM_ACCEPTED : FORM_UNCHANGED;
    }
    if (action == LIST_CHOOSE && key.code != INPUT_CLICK && !is_settings) {
        return FORM_ACCEPTED;
    }
    return !row->dimmed && step_value(row, action == LIST_LEFT ? -1 : 1) ? FORM_CHANGED
                                                                         : FORM_UNCHANGED;
}

/* Whether the selected value is drawn as "< value >", to say that Left and Right change it. */
static bool has_arrows(const struct form *form, const struct form_row *row)
{
    return form->style != FORM_SETTINGS && row->kind != FORM_ROW_BUTTON &&
           row->kind != FORM_ROW_TEXT && !row->dimmed;
}

static void write_value(const struct form *form, int32_t item, char out[FORM_VALUE_BYTES])
{
    const struct form_row *row = &form->rows[form->row_of_item[item]];
    char value[FORM_VALUE_BYTES];
    if (row->kind == FORM_ROW_NUMBER) {
        text_format(value, sizeof value, "%" PRId32 "%s", *row->value.number, row->text);
    } else if (row->kind == FORM_ROW_AMOUNT && row->text == NULL) {
        text_format(value, sizeof value, "%" PRId32, *row->value.number);
    } else if (row->kind == FORM_ROW_DIGITS) {
        text_format(value, sizeof value, "%" PRIu64, *row->value.digits);
    } else {
        text_copy(value, sizeof value, row->text != NULL ? row->text : "");
    }
    /* Spaces stand in for absent arrows, so that a value does not move when it is selected. */
    if (has_arrows(form, row) && item == form->page.list.selected) {
        text_format(out, FORM_VALUE_BYTES, "< %s >", value);
    } else if (form->style == FORM_SETTINGS || value[0] == '\0') {
        text_copy(out, FORM_VALUE_BYTES, value);
    } else {
        text_format(out, FORM_VALUE_BYTES, form->style == FORM_VALUES_IN_COLUMN ? "  %s" : "%s  ",
                    value);
    }
}

static void make_items(struct form *form)
{
    for (int32_t item = 0; item < form->page.list.count; item++) {
        const struct form_row *row = &form->rows[form->row_of_item[item]];
        write_value(form, item, form->values[item]);
        const char *detail = form->style != FORM_VALUES_IN_COLUMN ? form->values[item] : NULL;
        form->items[item] = (struct list_item){row->label, detail, row->dimmed};
    }
}

/* What the list cannot draw goes over it, in each row's own pen: text, and values in a column. */
static void draw_column(const struct form *form, struct canvas *canvas)
{
    const struct list *list = &form->page.list;
    for (int32_t item = list->top; item < int_min(list->count, list->top + list->box.height);
         item++) {
        const struct form_row *row = &form->rows[form->row_of_item[item]];
        struct box box = {list->box.x + VALUE_X, list->box.y + item - list->top,
                          list->box.width - VALUE_X - MARGIN_COLUMNS, 1};
        const struct glyph *under = canvas_at(canvas, box.x, box.y);
        struct pen pen = under != NULL ? under->pen : INK(COLOUR_DEFAULT);
        if (row->kind == FORM_ROW_TEXT) {
            box.x += ARROW_COLUMNS;
            box.width -= ARROW_COLUMNS;
            text_field_draw(row->value.field, canvas, box, pen,
                            item == list->selected && !row->dimmed);
        } else if (form->style == FORM_VALUES_IN_COLUMN) {
            canvas_text_cut(canvas, box.x, box.y, box.width, pen, form->values[item]);
        }
    }
}

void form_draw(struct form *form, const struct settings *settings, struct canvas *canvas)
{
    const struct form_row *selected = selected_row(form);
    make_items(form);
    form->page.help = selected->help;
    form->page.sideways_hint = has_arrows(form, selected) ? "change" : NULL;
    form->page.items = form->items;
    page_draw(&form->page, settings, canvas);
    draw_column(form, canvas);
}

void form_draw_rows(struct form *form, struct canvas *canvas, struct box box)
{
    make_items(form);
    list_draw(&form->page.list, canvas, box, form->items);
    draw_column(form, canvas);
}

const char *form_draw_window(struct form *form, struct canvas *canvas, struct box box,
                             int32_t columns, const char *title)
{
    struct box window = box_centred(box, columns, form->page.list.count + 2);
    canvas_window(canvas, window, INK(COLOUR_SILVER), title);
    form_draw_rows(form, canvas, box_inside(window));
    return selected_row(form)->help;
}
