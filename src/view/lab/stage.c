#include "view/lab/stage.h"

#include <inttypes.h>

#include "base/text.h"
#include "view/lab/exhibits.h"
#include "view/lab/panel.h"
#include "view/lab/picture.h"

enum {
    WIDE_SCREEN_COLUMNS = 120,
    WIDE_PANEL_COLUMNS = 46,
    TALL_SCREEN_ROWS = 36,
    PANE_NOTE_ROWS = 3,
    PANE_PANEL_ROWS = 9,
    PRINT_CELL_COLUMNS = 3,
    PRINT_MARGIN = 6,
    PRINT_MAX_SIDE = 64,
    VERTICAL_LINE = 0x2502,
};

static const struct pen bar_pen = {COLOUR_BAR, COLOUR_WHITE, PEN_REVERSE | PEN_BOLD};

static void draw_divider(struct canvas *canvas, int32_t x, int32_t y, int32_t rows)
{
    canvas_fill(canvas, (struct box){x, y, 1, rows}, canvas->utf8 ? VERTICAL_LINE : '|',
                INK(COLOUR_STONE));
}

/* Returns the roles drawn. */
static uint32_t draw_map(const struct stage *stage, struct canvas *canvas, int32_t pane,
                         struct camera *camera, struct box room)
{
    camera_aim(camera, &stage->exhibit->lab_map->map, room, stage->cursor);
    struct picture picture = {stage->exhibit, pane, camera,
                              stage->shows_cursor ? &stage->cursor : NULL};
    picture_draw_rulers(&picture, canvas, room);
    return picture_draw(&picture, canvas);
}

/* The full panel, unless a narrow one is what lets the whole map show at two columns a cell. */
static int32_t panel_columns(const struct exhibit *exhibit, int32_t columns, int32_t rows)
{
    const struct map *map = &exhibit->lab_map->map;
    int32_t full = columns >= WIDE_SCREEN_COLUMNS ? WIDE_PANEL_COLUMNS : PANEL_COLUMNS;
    bool cramped = camera_fitting_level(map, columns - full - 1, rows) > ZOOM_TWO_COLUMNS;
    bool helps =
        camera_fitting_level(map, columns - PANEL_NARROW_COLUMNS - 1, rows) <= ZOOM_TWO_COLUMNS;
    return cramped && helps && exhibit->class->draw_panel == NULL ? PANEL_NARROW_COLUMNS : full;
}

static void draw_right_aligned(struct canvas *canvas, int32_t y, struct pen pen, const char *text)
{
    canvas_text(canvas, canvas->columns - 1 - canvas_measure(canvas, text), y, pen, text);
}

static void draw_single(const struct stage *stage, struct canvas *canvas, int32_t rows,
                        const char *clock)
{
    const struct exhibit *exhibit = stage->exhibit;
    struct commentary commentary;
    exhibit_describe(exhibit, 0, stage->cursor, &commentary);
    if (stage->hides_queue && commentary.list_order[0] != '\0') {
        commentary.item_count = 0;
    }
    int32_t x =
        canvas_printf(canvas, 1, 0, bar_pen, "%s   %s", commentary.title, commentary.totals);
    bool has_room = x + canvas_measure(canvas, clock) < canvas->columns;
    draw_right_aligned(canvas, 0, bar_pen, has_room ? clock : stage->pace);

    struct box room = {0, 1, 0, rows - 3};
    int32_t panel_width = panel_columns(exhibit, canvas->columns, room.height);
    room.width = canvas->columns - panel_width - 1;
    uint32_t roles = draw_map(stage, canvas, 0, stage->camera, room);
    if (stage->camera->box.y + stage->camera->box.height < room.y + room.height) {
        bool captioned = stage->camera->level <= ZOOM_TWO_COLUMNS;
        lab_panel_draw_legend(canvas, (struct box){1, room.y + room.height - 1, room.width - 1, 1},
                              roles,
                              captioned ? exhibit->class->captions[exhibit->settings.caption] : "");
    }
    draw_divider(canvas, room.width, room.y, room.height);
    struct box panel = {room.width + 1, room.y, panel_width, room.height};
    if (exhibit->refusal == NULL && exhibit->class->draw_panel != NULL) {
        exhibit->class->draw_panel(exhibit, canvas, panel);
    } else {
        lab_panel_draw(canvas, panel, &commentary);
    }
    canvas_text(canvas, 1, rows - 2, INK(COLOUR_MINT), commentary.narration);
    if (stage->shows_cursor) {
        canvas_text(canvas, 1, rows - 1, INK(COLOUR_PINK), commentary.inspection);
    }
}

int32_t stage_pane_offset(int32_t columns)
{
    return columns / 2 + 1;
}

static void draw_pane(const struct stage *stage, struct canvas *canvas, int32_t pane,
                      struct box box)
{
    struct commentary commentary;
    exhibit_describe(stage->exhibit, pane, stage->cursor, &commentary);
    bool has_focus = stage->shows_cursor && pane == stage->focus;
    canvas_put(canvas, box.x, 0, has_focus ? '>' : ' ', bar_pen);
    canvas_text_cut(canvas, box.x + 1, 0, box.width - 1, bar_pen, commentary.title);
    canvas_text(canvas, box.x + 1, box.y, PEN(COLOUR_GOLD, COLOUR_DEFAULT, PEN_BOLD),
                commentary.totals);

    bool has_panel = box.height >= TALL_SCREEN_ROWS;
    int32_t foot_rows = has_panel ? PANE_PANEL_ROWS + 1 : PANE_NOTE_ROWS;
    struct box room = {box.x, box.y + 1, box.width, box.height - 1 - foot_rows};
    struct camera copy = *stage->camera;
    draw_map(stage, canvas, pane, pane == 0 ? stage->camera : &copy, room);

    struct box foot = {box.x + 1, room.y + room.height, box.width - 1, has_panel ? 1 : foot_rows};
    bool warns = !has_panel && commentary.warning[0] != '\0';
    canvas_paragraph(canvas, foot, INK(warns ? COLOUR_ORANGE : COLOUR_MINT),
                     warns ? commentary.warning : commentary.narration);
    if (has_panel) {
        lab_panel_draw(canvas, (struct box){box.x, foot.y + 1, box.width, PANE_PANEL_ROWS},
                       &commentary);
    }
    if (has_focus) {
        canvas_text(canvas, 1, box.y + box.height, INK(COLOUR_PINK), commentary.inspection);
    }
}

void stage_draw(const struct stage *stage, struct canvas *canvas, int32_t rows)
{
    char clock[COMMENTARY_ITEM_BYTES];
    text_format(clock, sizeof clock, " step %" PRId32 "%s%s", stage->exhibit->frame,
                stage->pace[0] != '\0' ? " " : "", stage->pace);
    canvas_fill(canvas, (struct box){0, 0, canvas->columns, 1}, ' ', bar_pen);
    if (exhibit_pane_count(stage->exhibit) == 1) {
        draw_single(stage, canvas, rows, clock);
        return;
    }
    int32_t offset = stage_pane_offset(canvas->columns);
    for (int32_t pane = 0; pane < EXHIBIT_MAX_PANES; pane++) {
        draw_pane(stage, canvas, pane,
                  (struct box){pane * offset, 1, canvas->columns - offset, rows - 2});
    }
    draw_divider(canvas, offset - 1, 1, rows - 2);
    draw_right_aligned(canvas, rows - 1, INK(COLOUR_SILVER), clock);
}

struct point stage_size_for_print(const struct exhibit *exhibit)
{
    const struct map *map = &exhibit->lab_map->map;
    bool is_large = map->width > PRINT_MAX_SIDE || map->height > PRINT_MAX_SIDE;
    int32_t columns =
        is_large ? 2 * PRINT_MAX_SIDE : map->width * PRINT_CELL_COLUMNS + PRINT_MARGIN;
    int32_t rows = (is_large ? PRINT_MAX_SIDE : map->height) + PRINT_MARGIN;
    if (exhibit_pane_count(exhibit) > 1) {
        columns = 2 * columns + 2;
        rows += rows >= TALL_SCREEN_ROWS ? PANE_PANEL_ROWS : 1;
    } else {
        columns += 1 + PANEL_COLUMNS;
        columns += columns >= WIDE_SCREEN_COLUMNS ? WIDE_PANEL_COLUMNS - PANEL_COLUMNS : 0;
    }
    return (struct point){int_max(columns, CANVAS_MIN_COLUMNS), int_max(rows, CANVAS_MIN_ROWS)};
}
