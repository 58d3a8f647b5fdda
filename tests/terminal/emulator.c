#include "terminal/emulator.h"

#include "base/utf8.h"

static int on_property(VTermProp property, VTermValue *value, void *user)
{
    struct emulator *emulator = user;
    if (property == VTERM_PROP_CURSORVISIBLE) {
        emulator->cursor_visible = value->boolean;
    } else if (property == VTERM_PROP_ALTSCREEN) {
        emulator->alternate_screen = value->boolean;
    } else if (property == VTERM_PROP_MOUSE) {
        emulator->mouse = value->number != VTERM_PROP_MOUSE_NONE;
        emulator->hover = value->number == VTERM_PROP_MOUSE_MOVE;
    }
    return 1;
}

static int on_bell(void *user)
{
    struct emulator *emulator = user;
    emulator->bells++;
    return 1;
}

static void on_reply(const char *bytes, size_t length, void *user)
{
    struct emulator *emulator = user;
    buffer_append(&emulator->replies, bytes, length);
}

void emulator_open(struct emulator *emulator, int columns, int rows)
{
    static const VTermScreenCallbacks callbacks = {.settermprop = on_property, .bell = on_bell};
    *emulator =
        (struct emulator){.vterm = vterm_new(rows, columns), .columns = columns, .rows = rows};
    vterm_set_utf8(emulator->vterm, 1);
    vterm_output_set_callback(emulator->vterm, on_reply, emulator);
    emulator->screen = vterm_obtain_screen(emulator->vterm);
    vterm_screen_set_callbacks(emulator->screen, &callbacks, emulator);
    vterm_screen_enable_altscreen(emulator->screen, 1);
    vterm_screen_reset(emulator->screen, 1);
}

void emulator_close(struct emulator *emulator)
{
    vterm_free(emulator->vterm);
    buffer_free(&emulator->replies);
    buffer_free(&emulator->text);
}

void emulator_resize(struct emulator *emulator, int columns, int rows)
{
    emulator->columns = columns;
    emulator->rows = rows;
    vterm_set_size(emulator->vterm, rows, columns);
}

void emulator_feed(struct emulator *emulator, const char *bytes, size_t length)
{
    vterm_input_write(emulator->vterm, bytes, length);
}

bool emulator_brackets_pastes(struct emulator *emulator)
{
    size_t length = emulator->replies.length;
    vterm_keyboard_start_paste(emulator->vterm);
    bool has_marked = emulator->replies.length > length;
    buffer_truncate(&emulator->replies, length);
    return has_marked;
}

static int32_t colour_of(const VTermColor *colour)
{
    if ((colour->type & VTERM_COLOR_DEFAULT_MASK) != 0) {
        return SHADE_NO_COLOUR;
    }
    return VTERM_COLOR_IS_INDEXED(colour)
               ? colour->indexed.idx
               : colour->rgb.red << 16 | colour->rgb.green << 8 | colour->rgb.blue;
}

struct shaded_glyph emulator_cell(const struct emulator *emulator, int x, int y)
{
    VTermScreenCell cell;
    vterm_screen_get_cell(emulator->screen, (VTermPos){.row = y, .col = x}, &cell);
    struct shaded_glyph glyph = {
        cell.chars[0] == 0            ? ' '
        : cell.chars[0] == UINT32_MAX ? 0
                                      : cell.chars[0],
        {colour_of(&cell.fg), colour_of(&cell.bg),
         (cell.attrs.bold ? PEN_BOLD : 0) | (cell.attrs.underline ? PEN_UNDERLINE : 0) |
             (cell.attrs.reverse ? PEN_REVERSE : 0)},
    };
    if (glyph.character == ' ' && (glyph.shade.style & ~PEN_BOLD) == 0) {
        glyph.shade = (struct shade){SHADE_NO_COLOUR, glyph.shade.paper, 0};
    }
    return glyph;
}

static void append_row(struct emulator *emulator, int first_x, int y)
{
    for (int x = first_x; x < emulator->columns; x++) {
        VTermScreenCell cell;
        vterm_screen_get_cell(emulator->screen, (VTermPos){.row = y, .col = x}, &cell);
        if (cell.chars[0] == 0) {
            buffer_append_byte(&emulator->text, ' ');
        }
        for (int i = 0;
             i < VTERM_MAX_CHARS_PER_CELL && cell.chars[i] != 0 && cell.chars[0] != UINT32_MAX;
             i++) {
            char bytes[UTF8_MAX_BYTES];
            buffer_append(&emulator->text, bytes, utf8_encode(cell.chars[i], bytes));
        }
    }
    buffer_append_byte(&emulator->text, '\n');
}

const char *emulator_text(struct emulator *emulator)
{
    buffer_truncate(&emulator->text, 0);
    for (int y = 0; y < emulator->rows; y++) {
        append_row(emulator, 0, y);
    }
    return buffer_text(&emulator->text);
}

struct point emulator_cursor(const struct emulator *emulator)
{
    VTermPos at;
    vterm_state_get_cursorpos(vterm_obtain_state(emulator->vterm), &at);
    return (struct point){at.col, at.row};
}

const char *emulator_text_from_cursor(struct emulator *emulator)
{
    struct point cursor = emulator_cursor(emulator);
    buffer_truncate(&emulator->text, 0);
    append_row(emulator, cursor.x, cursor.y);
    return buffer_text(&emulator->text);
}
