#include "view/lab/menu.h"

#include "base/integer.h"
#include "view/lab/roles.h"

enum {
    FOYER_COLUMNS = 66,
    FOYER_ROWS = 22,
    EMBLEM_RADIUS = 3,
    EMBLEM_CELL_COLUMNS = 3,
    HEAD_ROWS = 2 * EMBLEM_RADIUS + 2,
    NOTICE_ROWS = 2,
};

static void draw_emblem(struct canvas *canvas, struct point corner)
{
    for (int32_t y = 0; y <= 2 * EMBLEM_RADIUS; y++) {
        for (int32_t x = 0; x <= 2 * EMBLEM_RADIUS; x++) {
            int32_t steps = int_abs(x - EMBLEM_RADIUS) + int_abs(y - EMBLEM_RADIUS);
            const struct role_look *look = &role_looks[steps == 0              ? CELL_ROUTE
                                                       : steps < EMBLEM_RADIUS ? CELL_TAKEN
                                                                               : CELL_WAITING];
            if (steps <= EMBLEM_RADIUS) {
                canvas_printf(canvas, corner.x + x * EMBLEM_CELL_COLUMNS, corner.y + y, look->pen,
                              " %c ", (char)('0' + steps));
            }
        }
    }
}

void lab_menu_draw(struct canvas *canvas, const struct settings *settings, struct list *list,
                   const struct list_item items[], const char *notice)
{
    static const struct key_hint hints[] = {{LIST_CHOOSE, "open"}, {LIST_BACK, "leave"}};
    struct box box = {(canvas->columns - FOYER_COLUMNS) / 2, (canvas->rows - FOYER_ROWS) / 2,
                      FOYER_COLUMNS, FOYER_ROWS};
    draw_emblem(canvas, (struct point){box.x, box.y});
    int32_t indent = (2 * EMBLEM_RADIUS + 2) * EMBLEM_CELL_COLUMNS;
    canvas_text(canvas, box.x + indent, box.y + 1, PEN(COLOUR_GOLD, COLOUR_DEFAULT, PEN_BOLD),
                "THE PATHFINDING LAB");
    canvas_paragraph(canvas, (struct box){box.x + indent, box.y + 3, box.width - indent, HEAD_ROWS},
                     INK(COLOUR_DEFAULT),
                     "Run a search a step at a time, forwards or backwards. New to this? Begin "
                     "with lesson 1: each takes about five minutes.");
    int32_t list_rows = box.height - HEAD_ROWS - NOTICE_ROWS - 2;
    list_draw(list, canvas, (struct box){box.x, box.y + HEAD_ROWS, box.width, list_rows}, items);
    canvas_paragraph(canvas,
                     (struct box){box.x, box.y + HEAD_ROWS + list_rows, box.width, NOTICE_ROWS + 1},
                     INK(COLOUR_YELLOW), notice);
    keymap_draw_hints(&list_keymap, settings, canvas, (struct point){box.x, box.y + box.height - 1},
                      hints, COUNT_OF(hints));
}
