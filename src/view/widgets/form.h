/*
 * A form: a list of labelled values that the player changes with keys or the mouse. The owner keeps
 * the values, and describes each in one line of a table:
 *
 *     const struct form_row rows[] = {
 *         {"Start", "Begins the game.", FORM_BUTTON(NULL)},
 *         {"Pace", "How fast it goes.", FORM_CHOICE(game->pace, PACE_COUNT, paces[game->pace])},
 *         {"Bots", "Against you.", FORM_NUMBER(game->bots, 0, 3), .hidden = game->is_solo},
 *     };
 *     form_set_rows(&game->form, rows, COUNT_OF(rows));
 *
 * If it sets the rows afresh before each key and each drawing, any part of a row may depend on
 * the other values.
 */
#ifndef REDOUBT_VIEW_WIDGETS_FORM_H
#define REDOUBT_VIEW_WIDGETS_FORM_H

#include "view/widgets/page.h"
#include "view/widgets/text_field.h"

enum {
    FORM_MAX_ROWS = 32,
    FORM_VALUE_BYTES = 64,
};

enum form_row_kind {
    FORM_ROW_BUTTON,
    FORM_ROW_CHOICE,
    FORM_ROW_SWITCH,
    FORM_ROW_NUMBER,
    FORM_ROW_AMOUNT,
    FORM_ROW_DIGITS,
    FORM_ROW_TEXT,
};

/* Strings and values are borrowed. The macros below fill the fields from `kind` on. */
struct form_row {
    const char *label;
    const char *help;
    bool hidden;
    bool dimmed; /* it can be selected, so that its help can say why, but not changed or pressed */

    enum form_row_kind kind;
    union {
        void *choice; /* an enum or an int32_t */
        bool *flag;
        int32_t *number;
        uint64_t *digits;
        struct text_field *field;
    } value;
    const char *text; /* the value in words; for a number, what follows it */
    int32_t least;
    int32_t most;
    int32_t step;
    const int32_t *presets; /* if set, `least` and `most` are indexes into it */
};

/* `detail` may be NULL. A row with no macro is such a button too. */
#define FORM_BUTTON(detail) .kind = FORM_ROW_BUTTON, .text = (detail)

/* One of `count` values from 0, going round at the ends. `name` is that of the present one. */
#define FORM_CHOICE(variable, count, name) \
    .kind = FORM_ROW_CHOICE, .value.choice = &(variable), .most = (count)-1, .text = (name)

#define FORM_SWITCH(variable, off, on) \
    .kind = FORM_ROW_SWITCH, .value.flag = &(variable), .text = (variable) ? (on) : (off)

/* A number that goes up or down by one, and stops at the ends. */
#define FORM_NUMBER(variable, low, high) \
    .kind = FORM_ROW_NUMBER, .value.number = &(variable), .least = (low), .most = (high), .text = ""

/* A number that goes through an ascending array, and round at the ends. It may start between two.
 */
#define FORM_PRESETS(variable, array, unit)                                   \
    .kind = FORM_ROW_NUMBER, .value.number = &(variable), .presets = (array), \
    .most = COUNT_OF(array) - 1, .text = (unit)

/* A number that can be typed, or stepped to a multiple of `by`. `words` is NULL to show it as it
 * is. */
#define FORM_AMOUNT(variable, low, high, by, words)                                       \
    .kind = FORM_ROW_AMOUNT, .value.number = &(variable), .least = (low), .most = (high), \
    .step = (by), .text = (words)

/* Any 64-bit number, such as a seed: it can be typed as well as stepped. */
#define FORM_DIGITS(variable) .kind = FORM_ROW_DIGITS, .value.digits = &(variable)

#define FORM_TEXT(text_field) .kind = FORM_ROW_TEXT, .value.field = &(text_field)

enum form_style {
    /* Left and Right change a value, and Enter on any row accepts the form. */
    FORM_VALUES_AT_RIGHT,
    FORM_VALUES_IN_COLUMN,

    /* There is nothing to accept: Enter and Right both change a value, or press a button. */
    FORM_SETTINGS,
};

enum form_outcome {
    FORM_UNCHANGED,
    FORM_CHANGED,
    FORM_ACCEPTED, /* or a button was pressed: form_selected() tells which */
    FORM_CLOSED,
};

/* Start one with its style, its title and hints, and any other first row in `page.list.selected`.
 */
struct form {
    enum form_style style;
    struct page page; /* its list has the rows that are not hidden */
    struct form_row rows[FORM_MAX_ROWS];
    int32_t row_of_item[FORM_MAX_ROWS];
    struct list_item items[FORM_MAX_ROWS];
    char values[FORM_MAX_ROWS][FORM_VALUE_BYTES]; /* by item, as last drawn */
    bool is_typing_digits;                        /* if not, a digit starts a new number */
    uint64_t typed; /* an amount's digits so far, which may be outside its range */
};

/* Copies the table. The selection stays on its row, or if that is hidden goes to the next. */
void form_set_rows(struct form *form, const struct form_row rows[], int32_t count);

/* The selected row's index in the table. It means nothing if all are hidden. */
int32_t form_selected(const struct form *form);

struct focus form_focus(const struct form *form);

/* Also clears the page's error. A click changes a value as Right does, or presses a button. */
enum form_outcome form_press(struct form *form, const struct settings *settings, struct key key);

/* Draws the whole page, or the rows alone for a screen with a layout of its own. */
void form_draw(struct form *form, const struct settings *settings, struct canvas *canvas);
void form_draw_rows(struct form *form, struct canvas *canvas, struct box box);

/* Draws the rows in a window of that width, in the middle of `box`. Returns the selection's help.
 */
const char *form_draw_window(struct form *form, struct canvas *canvas, struct box box,
                             int32_t columns, const char *title);

#endif
