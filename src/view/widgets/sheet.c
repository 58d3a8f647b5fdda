#include "view/widgets/sheet.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/integer.h"
#include "base/text.h"
#include "view/common/display_text.h"

enum {
    TEXT_BYTES = 1024,
    FULL_BLOCK = 0x2588,
    LIGHT_SHADE = 0x2591,
};

#define FORMAT_INTO(text, format)                        \
    do {                                                 \
        va_list values;                                  \
        va_start(values, format);                        \
        vsnprintf((text), sizeof(text), format, values); \
        va_end(values);                                  \
    } while (0)

static bool has_room(const struct sheet *sheet, int32_t columns)
{
    return sheet->row >= 0 && sheet->row < sheet->box.height &&
           sheet->column + columns <= sheet->box.width;
}

void sheet_set_cursor(const struct sheet *sheet)
{
    if (has_room(sheet, 1)) {
        canvas_set_cursor(sheet->canvas, sheet->box.x + sheet->column, sheet->box.y + sheet->row);
    }
}

/* Writes no more than that many columns of the text, and moves on by as many. */
static void put_columns(struct sheet *sheet, struct pen pen, const char *text, int32_t columns)
{
    if (has_room(sheet, 1)) {
        canvas_text_cut(sheet->canvas, sheet->box.x + sheet->column, sheet->box.y + sheet->row,
                        int_min(columns, sheet->box.width - sheet->column), pen, text);
    }
    sheet->column += columns;
}

static void put_text(struct sheet *sheet, struct pen pen, const char *text)
{
    put_columns(sheet, pen, text, canvas_measure(sheet->canvas, text));
}

void sheet_field(struct sheet *sheet, struct pen pen, const char *text, int32_t least, int32_t most)
{
    const char *rest = canvas_after_head(sheet->canvas, text, most);
    int32_t columns = canvas_measure(sheet->canvas, text) - canvas_measure(sheet->canvas, rest);
    put_columns(sheet, pen, text, columns);
    for (; columns < least; columns++) {
        sheet_character(sheet, pen, ' ');
    }
}

void sheet_wrap_anywhere(struct sheet *sheet, struct pen pen, const char *text)
{
    for (;;) {
        const char *rest = canvas_after_head(sheet->canvas, text, sheet->box.width - sheet->column);
        bool is_stuck = rest == text && sheet->column == 0;
        put_text(sheet, pen, text);
        if (*rest == '\0' || is_stuck) {
            return;
        }
        sheet_end(sheet);
        text = rest;
    }
}

void sheet_put(struct sheet *sheet, struct pen pen, const char *format, ...)
{
    char text[TEXT_BYTES];
    FORMAT_INTO(text, format);
    put_text(sheet, pen, text);
}

/* Overwrites the spaces of the text. */
static void flow_text(struct sheet *sheet, struct pen pen, char *text)
{
    for (char *word = text; *word != '\0';) {
        char *end = word + strcspn(word, " ");
        bool has_space = *end == ' ';
        *end = '\0';
        int32_t columns = canvas_measure(sheet->canvas, word);
        if (columns > sheet->box.width) {
            sheet_wrap_anywhere(sheet, pen, word);
        } else {
            if (columns > 0 && sheet->column + columns > sheet->box.width) {
                sheet_end(sheet);
            }
            put_columns(sheet, pen, word, columns);
        }
        if (has_space) {
            put_text(sheet, pen, " ");
        }
        word = end + has_space;
    }
}

void sheet_flow(struct sheet *sheet, struct pen pen, const char *format, ...)
{
    char text[TEXT_BYTES];
    FORMAT_INTO(text, format);
    flow_text(sheet, pen, text);
}

void sheet_character(struct sheet *sheet, struct pen pen, uint32_t character)
{
    if (has_room(sheet, 1)) {
        canvas_put(sheet->canvas, sheet->box.x + sheet->column, sheet->box.y + sheet->row,
                   character, pen);
    }
    sheet->column++;
}

void sheet_phrase(struct sheet *sheet, struct pen pen, const char *format, ...)
{
    char text[TEXT_BYTES];
    FORMAT_INTO(text, format);
    size_t length = strlen(text);
    int32_t columns = canvas_measure(sheet->canvas, text) - (length > 0 && text[length - 1] == ' ');
    if (sheet->column > 0 && columns > 0 && sheet->column + columns > sheet->box.width) {
        sheet_end(sheet);
    }
    flow_text(sheet, pen, text);
}

void sheet_sprite(struct sheet *sheet, struct sprite sprite)
{
    if (has_room(sheet, CELL_COLUMNS)) {
        sprite_draw(sheet->canvas, sheet->box.x + sheet->column, sheet->box.y + sheet->row, sprite);
    }
    sheet->column += CELL_COLUMNS;
}

void sheet_bar(struct sheet *sheet, enum colour ink, int32_t width, int64_t part, int64_t whole)
{
    int32_t full = whole > 0 ? int_saturate((part * width + whole - 1) / whole) : 0;
    struct canvas *canvas = sheet->canvas;
    for (int32_t i = 0; i < width; i++, sheet->column++) {
        struct glyph glyph = {.character = canvas->utf8 ? LIGHT_SHADE : '-',
                              .pen = INK(COLOUR_STONE)};
        if (i < full) {
            glyph = (struct glyph){.character = canvas->utf8 ? FULL_BLOCK : '#',
                                   .pen = PEN(ink, ink, 0)};
        }
        if (has_room(sheet, 1)) {
            canvas_put(canvas, sheet->box.x + sheet->column, sheet->box.y + sheet->row,
                       glyph.character, glyph.pen);
        }
    }
}

static struct pen pen_of_price(const struct sheet *sheet, enum colour ink, bool is_lacking)
{
    return PEN(is_lacking ? COLOUR_RED : ink, COLOUR_DEFAULT,
               is_lacking && sheet->canvas->colours == 0 ? PEN_UNDERLINE : 0);
}

void sheet_price(struct sheet *sheet, const struct purse *price, const struct purse *purse)
{
    struct purse rest = *price;
    for (int32_t resource = 0; resource < RESOURCE_COUNT; resource++) {
        int32_t amount = price->amounts[resource];
        rest.amounts[resource] = 0;
        if (amount > 0) {
            bool lacks = purse != NULL && purse->amounts[resource] < amount;
            sheet_phrase(sheet, pen_of_price(sheet, colour_of_resource(resource), lacks), "%s%s",
                         display_resource(resource, amount).text,
                         purse_is_empty(&rest) ? "" : ", ");
        }
    }
}

void sheet_short_price(struct sheet *sheet, const struct purse *price, const struct purse *purse)
{
    struct purse gold = {.amounts[GOLD] = price->amounts[GOLD]};
    struct purse rest = *price;
    rest.amounts[GOLD] = 0;
    sheet_price(sheet, purse_is_empty(&gold) ? &rest : &gold, purse);
    if (!purse_is_empty(&gold) && !purse_is_empty(&rest)) {
        put_text(sheet, pen_of_price(sheet, COLOUR_SILVER, !purse_covers(purse, &rest)), "+");
    }
}

void sheet_end(struct sheet *sheet)
{
    sheet->row++;
    sheet->column = 0;
}

void sheet_line(struct sheet *sheet, struct pen pen, const char *format, ...)
{
    char text[TEXT_BYTES];
    FORMAT_INTO(text, format);
    put_text(sheet, pen, text);
    sheet_end(sheet);
}

void sheet_paragraph(struct sheet *sheet, struct pen pen, const char *text)
{
    sheet_flow(sheet, pen, "%s", text);
    if (sheet->column > 0) {
        sheet_end(sheet);
    }
}

void sheet_heading(struct sheet *sheet, const char *text)
{
    sheet_line(sheet, BOLD(COLOUR_GOLD), "%s", text);
}

void sheet_right(struct sheet *sheet, struct pen pen, const char *format, ...)
{
    char text[TEXT_BYTES];
    FORMAT_INTO(text, format);
    int32_t column = sheet->box.width - canvas_measure(sheet->canvas, text);
    if (column > sheet->column) {
        sheet->column = column;
        put_text(sheet, pen, text);
    }
    sheet_end(sheet);
}

void sheet_flow_right(struct sheet *sheet, struct pen pen, const char *format, ...)
{
    char text[TEXT_BYTES];
    FORMAT_INTO(text, format);
    int32_t column = int_max(0, sheet->box.width - canvas_measure(sheet->canvas, text));
    if (sheet->column > 0 && column <= sheet->column && text[0] != '\0') {
        sheet_end(sheet);
    }
    sheet->column = column;
    flow_text(sheet, pen, text);
    sheet_end(sheet);
}

void sheet_end_indented(struct sheet *sheet, const struct sheet *part)
{
    sheet->row = int_max(sheet->row + 1, part->row + (part->column > 0));
    sheet->column = 0;
}

struct sheet sheet_indented(const struct sheet *sheet, int32_t columns)
{
    struct sheet part = *sheet;
    part.box.x += columns;
    part.box.width -= columns;
    part.column = 0;
    return part;
}
