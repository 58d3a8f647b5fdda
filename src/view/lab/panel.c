#include "view/lab/panel.h"

#include <inttypes.h>

#include "view/lab/roles.h"

enum {
    GAP_COLUMNS = 2,
    ROOMY_ROWS = 15,
};

static int32_t draw_code(struct canvas *canvas, struct box box, const struct commentary *commentary)
{
    int32_t count = int_min(commentary->code_count, box.height);
    for (int32_t line = 0; line < count; line++) {
        const struct code_line *code = &commentary->code[line];
        bool lit = line == commentary->lit_line;
        struct pen pen = lit ? PEN(COLOUR_GOLD, COLOUR_BLACK, PEN_REVERSE) : INK(COLOUR_SILVER);
        canvas_fill(canvas, (struct box){box.x, box.y + line, box.width, 1}, ' ', pen);
        canvas_put(canvas, box.x, box.y + line, lit ? '>' : ' ', pen);
        canvas_text_cut(canvas, box.x + 1, box.y + line, box.width - 1, pen,
                        box.width < PANEL_COLUMNS - 1 ? code->brief : code->text);
    }
    return count;
}

/* Items run down each column in turn. */
static void draw_items(struct canvas *canvas, struct box box, const struct commentary *commentary)
{
    int32_t written = int_min(commentary->item_count, COMMENTARY_MAX_ITEMS);
    int32_t width = 1;
    for (int32_t item = 0; item < written; item++) {
        width = int_max(width, canvas_measure(canvas, commentary->items[item]));
    }
    int32_t columns = int_max((box.width + GAP_COLUMNS) / (width + GAP_COLUMNS), 1);
    int32_t shown = int_min(written, columns * box.height);
    for (int32_t item = 0; item < shown; item++) {
        int32_t x = box.x + item / box.height * (width + GAP_COLUMNS);
        int32_t y = box.y + item % box.height;
        bool is_next = item == 0 && commentary->list_order[0] != '\0';
        if (item > 0 && item == shown - 1 && shown < commentary->item_count) {
            canvas_printf(canvas, x, y, INK(COLOUR_GREY), "%" PRId32 " more",
                          commentary->item_count - item);
        } else {
            canvas_text_cut(canvas, x, y, box.x + box.width - x,
                            is_next ? PEN(COLOUR_WHITE, COLOUR_DEFAULT, PEN_BOLD) : INK(COLOUR_SKY),
                            commentary->items[item]);
        }
    }
}

static void draw_list(struct canvas *canvas, struct box box, const struct commentary *commentary)
{
    if (box.height < 2) {
        return;
    }
    int32_t x = canvas_text_cut(canvas, box.x, box.y, box.width,
                                PEN(COLOUR_GOLD, COLOUR_DEFAULT, PEN_BOLD), commentary->list_title);
    int32_t rows = 1;
    if (x + 1 + canvas_measure(canvas, commentary->list_order) <= box.x + box.width) {
        canvas_text(canvas, x + 1, box.y, INK(COLOUR_GREY), commentary->list_order);
    } else {
        rows += canvas_paragraph(canvas, (struct box){box.x, box.y + 1, box.width, box.height - 1},
                                 INK(COLOUR_GREY), commentary->list_order);
    }
    draw_items(canvas, (struct box){box.x, box.y + rows, box.width, box.height - rows}, commentary);
}

void lab_panel_draw(struct canvas *canvas, struct box box, const struct commentary *commentary)
{
    struct box rest = {box.x + 1, box.y, box.width - 1, box.height};
    if (commentary->warning[0] != '\0') {
        struct pen pen = PEN(COLOUR_ORANGE, COLOUR_DEFAULT, PEN_BOLD);
        int32_t rows = canvas_paragraph(canvas, (struct box){rest.x, 0, rest.width, 0}, pen,
                                        commentary->warning);
        rows = int_min(rows, rest.height);
        rest.height -= rows;
        int32_t y = commentary->code_count > 0 ? box.y + rest.height : box.y;
        canvas_paragraph(canvas, (struct box){rest.x, y, rest.width, rows}, pen,
                         commentary->warning);
    }
    if (box.width >= 2 * PANEL_COLUMNS - 6 && box.height < ROOMY_ROWS) {
        draw_code(canvas, (struct box){box.x, box.y, PANEL_COLUMNS, rest.height}, commentary);
        rest.x += PANEL_COLUMNS;
        rest.width -= PANEL_COLUMNS;
    } else {
        int32_t rows =
            draw_code(canvas, (struct box){box.x, box.y, box.width, rest.height}, commentary);
        rows += rows > 0 && box.height >= ROOMY_ROWS;
        rest.y += rows;
        rest.height -= rows;
    }
    draw_list(canvas, rest, commentary);
}

void lab_panel_draw_legend(struct canvas *canvas, struct box row, uint32_t roles,
                           const char *caption)
{
    int32_t right = row.x + row.width;
    int32_t x = canvas_text_cut(canvas, row.x, row.y, row.width, INK(COLOUR_GREY), caption);
    for (int32_t role = CELL_JUMPED; role < CELL_COUNT; role++) {
        const struct role_look *look = &role_looks[role];
        if ((roles >> role & 1) != 0 && look->sign != ' ' &&
            (role != CELL_FRESH || row.width > 2 * PANEL_COLUMNS) &&
            x + GAP_COLUMNS + 2 + canvas_measure(canvas, look->name) <= right) {
            x += GAP_COLUMNS;
            canvas_put(canvas, x, row.y, (uint32_t)look->sign, look->pen);
            x = canvas_text(canvas, x + 2, row.y, INK(COLOUR_GREY), look->name);
        }
    }
}
