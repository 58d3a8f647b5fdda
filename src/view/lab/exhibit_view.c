#include "view/lab/exhibit_view.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "view/common/sprite.h"
#include "view/lab/exhibits.h"
#include "view/lab/legend.h"
#include "view/lab/picture.h"

enum {
    PANEL_NARROW_COLUMNS = 19,
    PANEL_COLUMNS = 33,
    GAP_COLUMNS = 2,
    ROOMY_ROWS = 15,
    WIDE_SCREEN_COLUMNS = 120,
    WIDE_PANEL_COLUMNS = 46,
    TALL_SCREEN_ROWS = 36,
    PANE_NOTE_ROWS = 3,
    PANE_PANEL_ROWS = 9,
    FRACTION_CELL_COLUMNS = 7, /* an arrow, "h14.1" and a gap */
    PRINT_CELL_COLUMNS = 3,    /* enough for a sign and one digit */
    PRINT_MARGIN = 6,
    PRINT_MAX_SIDE = 64,
    VERTICAL_LINE = 0x2502,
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
                            is_next ? BOLD(COLOUR_WHITE) : INK(COLOUR_SKY),
                            commentary->items[item]);
        }
    }
}

static void draw_list(struct canvas *canvas, struct box box, const struct commentary *commentary)
{
    if (box.height < 2) {
        return;
    }
    int32_t x =
        canvas_text_cut(canvas, box.x, box.y, box.width, BOLD(COLOUR_GOLD), commentary->list_title);
    int32_t rows = 1;
    if (x + 1 + canvas_measure(canvas, commentary->list_order) <= box.x + box.width) {
        canvas_text(canvas, x + 1, box.y, INK(COLOUR_GREY), commentary->list_order);
    } else {
        rows += canvas_paragraph(canvas, (struct box){box.x, box.y + 1, box.width, box.height - 1},
                                 INK(COLOUR_GREY), commentary->list_order);
    }
    draw_items(canvas, (struct box){box.x, box.y + rows, box.width, box.height - rows}, commentary);
}

/* A box that is wide and low gets the list beside the code. */
static void draw_panel(struct canvas *canvas, struct box box, const struct commentary *commentary)
{
    struct box rest = {box.x + 1, box.y, box.width - 1, box.height};
    if (commentary->warning[0] != '\0') {
        struct pen pen = BOLD(COLOUR_ORANGE);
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

/* What the cells show, then the sign and name of as many of the `roles` (a bit each) as fit. */
static void draw_legend(const struct exhibit_view *view, struct canvas *canvas, struct box row,
                        uint32_t roles, bool trail_is_stack)
{
    const struct scale scale = camera_scale(view->camera);
    bool has_captions = view->camera->level <= ZOOM_TWO_COLUMNS;
    bool has_half_walls =
        scale.span.x == 1 && scale.span.y == 2 && !picture_has_half_blocks(canvas);
    const char *caption = has_captions
                              ? exhibit_caption_name(view->exhibit, view->exhibit->settings.caption)
                          : has_half_walls ? "\" _ upper, lower wall"
                                           : "";
    int32_t right = row.x + row.width;
    int32_t x = canvas_text_cut(canvas, row.x, row.y, row.width, INK(COLOUR_GREY), caption);
    for (int32_t role = CELL_EARLIER; role < CELL_COUNT; role++) {
        const struct role_look *look = &role_looks[role];
        bool is_stack = role == CELL_TRACED && trail_is_stack;
        const char *name = is_stack ? "stack" : look->name;
        if ((roles >> role & 1) != 0 && look->sign != ' ' &&
            (role != CELL_FRESH || row.width > 2 * PANEL_COLUMNS) &&
            x + GAP_COLUMNS + 2 + canvas_measure(canvas, name) <= right) {
            x += GAP_COLUMNS;
            bool is_arrow = (role == CELL_ROUTE || role == CELL_TRACED) && !is_stack &&
                            has_captions && canvas->colours >= SHADED_COLOURS;
            canvas_put(canvas, x, row.y, is_arrow ? '>' : (uint32_t)look->sign,
                       legend_pen(canvas, look->pen));
            x = canvas_text(canvas, x + 2, row.y, INK(COLOUR_GREY), name);
        }
    }
}

/* Drops whole clauses from the end until the line fits. */
static void draw_inspection(struct canvas *canvas, int32_t y, int32_t columns, char *text)
{
    while (canvas_measure(canvas, text) > columns) {
        char *end = strrchr(text, ';') != NULL ? strrchr(text, ';') : strstr(text, ", by way of");
        if (end == NULL) {
            break;
        }
        *end = '\0';
    }
    canvas_text_cut(canvas, 1, y, columns, INK(COLOUR_PINK), text);
}

static const struct pen bar_pen = {COLOUR_BAR, COLOUR_WHITE, PEN_REVERSE | PEN_BOLD};

static void draw_divider(struct canvas *canvas, int32_t x, int32_t y, int32_t rows)
{
    canvas_fill(canvas, (struct box){x, y, 1, rows}, canvas->utf8 ? VERTICAL_LINE : '|',
                INK(COLOUR_STONE));
}

bool exhibit_view_prints_numbers(const struct exhibit *exhibit)
{
    const struct map *map = &exhibit->lab_map->map;
    return map->width <= PRINT_MAX_SIDE && map->height <= PRINT_MAX_SIDE;
}

static int32_t print_cell_columns(const struct exhibit *exhibit)
{
    if (!exhibit_view_prints_numbers(exhibit)) {
        return 0;
    }
    return int_max(picture_cell_columns(exhibit, 0),
                   picture_cell_columns(exhibit, exhibit_pane_count(exhibit) - 1));
}

/* On a screen it must not depend on the frame, or the map would change size as it plays. */
static int32_t wanted_cell_columns(const struct exhibit_view *view)
{
    const struct exhibit *exhibit = view->exhibit;
    if (view->is_printed) {
        return print_cell_columns(exhibit);
    }
    bool has_fractions = false;
    for (int32_t pane = 0; pane < exhibit_pane_count(exhibit); pane++) {
        const struct search_method *method = &exhibit->settings.methods[pane];
        has_fractions |= method->diagonals || method->heuristic == HEURISTIC_EUCLIDEAN ||
                         method->weight % SEARCH_WEIGHT_ONE != 0;
    }
    return has_fractions && exhibit->settings.kind == EXHIBIT_SEARCH ? FRACTION_CELL_COLUMNS : 0;
}

/* Sets aside a row and some columns for the axes, unless that would make cells too small for them.
 */
static struct box inside_axes(const struct map *map, const struct camera *camera, struct box room)
{
    bool is_close = camera->is_manual && camera->level <= ZOOM_THREE_COLUMNS;
    if (is_close || camera_fitting_level(map, room.width, room.height - 1) <= ZOOM_THREE_COLUMNS) {
        room.y++;
        room.height--;
    }
    if (is_close || camera_fitting_level(map, room.width - PICTURE_RULER_COLUMNS, room.height) <=
                        ZOOM_THREE_COLUMNS) {
        room.x += PICTURE_RULER_COLUMNS;
        room.width -= PICTURE_RULER_COLUMNS;
    }
    return room;
}

static struct picture_summary draw_map(const struct exhibit_view *view, struct canvas *canvas,
                                       int32_t pane, const struct commentary *commentary,
                                       struct camera *camera, struct box room)
{
    const struct map *map = &view->exhibit->lab_map->map;
    struct box inside = inside_axes(map, camera, room);
    int32_t wanted = wanted_cell_columns(view);
    if (view->is_printed && wanted > PRINT_CELL_COLUMNS &&
        camera_fitting_level(map, inside.width, inside.height) > 0) {
        /* Only the largest cells have room for long numbers in their corners, so take one row. */
        inside = box_centred(inside, inside.width, map->height);
    }
    /* Until there is a cursor, the view follows the search. */
    bool follows = !view->shows_cursor && commentary->has_current &&
                   point_inside(commentary->current, map->width, map->height);
    camera_aim(camera, map, inside, follows ? commentary->current : view->cursor, wanted);
    if (camera->level <= ZOOM_THREE_COLUMNS && camera->box.y > room.y) {
        picture_draw_column_numbers(camera, canvas);
    }
    if (camera->level <= ZOOM_THREE_COLUMNS && camera->box.x - room.x >= PICTURE_RULER_COLUMNS) {
        picture_draw_row_numbers(camera, canvas, camera->box.x - PICTURE_RULER_COLUMNS);
    } else if (camera->level <= ZOOM_THREE_COLUMNS && pane > 0) {
        /* Two maps that fill the screen share their row numbers, in place of the divider. */
        picture_draw_row_numbers(camera, canvas, room.x - GAP_COLUMNS);
    }
    bool has_focus = pane == view->focus || exhibit_pane_count(view->exhibit) == 1;
    struct pane_picture picture = {view->exhibit, pane,
                                   camera,        view->shows_cursor ? &view->cursor : NULL,
                                   has_focus,     &view->overviews[pane]};
    return picture_draw(&picture, canvas);
}

/* At the right of a row, in full or in brief, whichever fits. Returns the columns that it took. */
static int32_t draw_loss(struct canvas *canvas, struct box row, enum number_loss loss)
{
    static const char *const notes[][2] = {
        [NUMBERS_EXACT] = {"", ""},
        [NUMBERS_TO_TENTHS] = {" rounded to 0.1", " rounded"},
        [NUMBERS_TO_WHOLES] = {" rounded to 1", " rounded"},
        [NUMBERS_CUT] = {" last digits only", " cut short"},
    };
    const char *note = notes[loss][canvas_measure(canvas, notes[loss][0]) > row.width];
    canvas_text_right(canvas, row.x + row.width, row.y, INK(COLOUR_KHAKI), note);
    return canvas_measure(canvas, note);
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

static void describe(const struct exhibit_view *view, int32_t pane, struct commentary *commentary)
{
    exhibit_describe(view->exhibit, pane, view->cursor, commentary);
    if (view->hides_outcome && commentary->list_order[0] != '\0') {
        commentary->item_count = 0;
        commentary->warning[0] = '\0';
    } else if (commentary->queue_place > 0) {
        size_t length = strlen(commentary->inspection);
        text_format(commentary->inspection + length, sizeof commentary->inspection - length,
                    "; place %" PRId32 " in the %s", commentary->queue_place,
                    commentary->is_stack ? "stack" : "queue");
    }
}

static void draw_single(const struct exhibit_view *view, struct canvas *canvas, int32_t rows,
                        const char *clock)
{
    const struct exhibit *exhibit = view->exhibit;
    struct commentary commentary;
    describe(view, 0, &commentary);
    int32_t title_columns = canvas->columns - canvas_measure(canvas, commentary.totals) -
                            canvas_measure(canvas, view->pace) - 3 * GAP_COLUMNS;
    int32_t x = canvas_text_cut(canvas, 1, 0, title_columns, bar_pen, commentary.title);
    x = canvas_printf(canvas, x, 0, bar_pen, "   %s", commentary.totals);
    bool has_room = x + canvas_measure(canvas, clock) < canvas->columns;
    canvas_text_right(canvas, canvas->columns - 1, 0, bar_pen, has_room ? clock : view->pace);

    struct box room = {0, 1, 0, rows - 3};
    int32_t panel_width = panel_columns(exhibit, canvas->columns, room.height);
    room.width = canvas->columns - panel_width - 1;
    struct box legend = {1, room.y + room.height - 1, room.width - 2, 1};
    struct box above_legend = {room.x, room.y, room.width, room.height - 1};
    bool has_legend = camera_fitting_level(&exhibit->lab_map->map, room.width, room.height - 2) <=
                      ZOOM_THREE_COLUMNS;
    struct picture_summary summary =
        draw_map(view, canvas, 0, &commentary, view->camera, has_legend ? above_legend : room);
    has_legend = view->camera->box.y + view->camera->box.height <= legend.y;
    if (has_legend) {
        legend.width += 1 - draw_loss(canvas, legend, summary.loss);
        draw_legend(view, canvas, legend, summary.roles, commentary.is_stack);
    }
    draw_divider(canvas, room.width, room.y, room.height);
    struct box panel = {room.width + 1, room.y, panel_width, room.height};
    if (exhibit->refusal == NULL && exhibit->class->draw_panel != NULL) {
        exhibit->class->draw_panel(exhibit, canvas, panel);
    } else {
        draw_panel(canvas, panel, &commentary);
    }
    canvas_text(canvas, 1, rows - 2, INK(COLOUR_MINT), commentary.narration);
    if (view->shows_cursor) {
        draw_inspection(canvas, rows - 1, canvas->columns - 1, commentary.inspection);
    }
    if (!has_legend) {
        draw_loss(canvas, (struct box){0, rows - 1, canvas->columns - 1, 1}, summary.loss);
    }
}

int32_t exhibit_view_pane_offset(int32_t columns)
{
    return columns / 2 + 1;
}

static void draw_pane(const struct exhibit_view *view, struct canvas *canvas, int32_t pane,
                      struct box box, int32_t inspection_columns)
{
    struct commentary commentary;
    describe(view, pane, &commentary);
    bool has_focus = view->shows_cursor && pane == view->focus;
    canvas_put(canvas, box.x, 0, has_focus ? '>' : ' ', bar_pen);
    canvas_text_cut(canvas, box.x + 1, 0, box.width - 1, bar_pen, commentary.title);
    int32_t x = canvas_text(canvas, box.x + 1, box.y, BOLD(COLOUR_GOLD), commentary.totals);

    bool has_panel = box.height >= TALL_SCREEN_ROWS;
    int32_t foot_rows = has_panel ? PANE_PANEL_ROWS + 1 : PANE_NOTE_ROWS;
    struct box room = {box.x, box.y + 1, box.width, box.height - 1 - foot_rows};
    struct camera copy = *view->camera;
    struct picture_summary summary =
        draw_map(view, canvas, pane, &commentary, pane == 0 ? view->camera : &copy, room);
    draw_loss(canvas, (struct box){x + 1, box.y, box.x + box.width - x - 2, 1}, summary.loss);

    struct box foot = {box.x + 1, room.y + room.height, box.width - 1, has_panel ? 1 : foot_rows};
    bool warns = !has_panel && commentary.warning[0] != '\0';
    canvas_paragraph(canvas, foot, INK(warns ? COLOUR_ORANGE : COLOUR_MINT),
                     warns ? commentary.warning : commentary.narration);
    if (has_panel) {
        draw_panel(canvas, (struct box){box.x, foot.y + 1, box.width, PANE_PANEL_ROWS},
                   &commentary);
    }
    if (has_focus) {
        draw_inspection(canvas, box.y + box.height, inspection_columns, commentary.inspection);
    }
}

void exhibit_view_draw(const struct exhibit_view *view, struct canvas *canvas, int32_t rows)
{
    char clock[COMMENTARY_ITEM_BYTES];
    text_format(clock, sizeof clock, " step %" PRId32 "%s%s", view->exhibit->frame,
                view->pace[0] != '\0' ? " " : "", view->pace);
    canvas_fill(canvas, (struct box){0, 0, canvas->columns, 1}, ' ', bar_pen);
    if (exhibit_pane_count(view->exhibit) == 1) {
        draw_single(view, canvas, rows, clock);
        return;
    }
    int32_t offset = exhibit_view_pane_offset(canvas->columns);
    draw_divider(canvas, offset - 1, 1, rows - 2);
    for (int32_t pane = 0; pane < EXHIBIT_MAX_PANES; pane++) {
        draw_pane(view, canvas, pane,
                  (struct box){pane * offset, 1, canvas->columns - offset, rows - 2},
                  canvas->columns - canvas_measure(canvas, clock) - 2);
    }
    canvas_text_right(canvas, canvas->columns - 1, rows - 1, INK(COLOUR_SILVER), clock);
}

struct point exhibit_view_print_size(const struct exhibit *exhibit)
{
    const struct map *map = &exhibit->lab_map->map;
    bool is_large = !exhibit_view_prints_numbers(exhibit);
    int32_t columns =
        is_large ? 2 * PRINT_MAX_SIDE : map->width * print_cell_columns(exhibit) + PRINT_MARGIN;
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
