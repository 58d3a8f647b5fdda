#include "view/menu/levels.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "view/common/display_text.h"
#include "view/common/map_thumbnail.h"
#include "view/guide/describe.h"

enum {
    MARGIN_COLUMNS = 2,
    BODY_ROWS = 20,    /* between the title bar and the foot */
    LIST_COLUMNS = 34, /* of a page with no chart, as is the next */
    THUMBNAIL_ROWS = 10,
    BRIEFING_COLUMNS = 42, /* under a chart, where the medals have the rest */
};

void levels_page_init(struct levels_page *view, const char *title, int32_t count)
{
    *view = (struct levels_page){0};
    MEMORY_NEW(view->levels, count);
    MEMORY_NEW(view->statuses, count);
    MEMORY_NEW(view->items, count);
    view->page = (struct page){.title = title,
                               .subtitle = view->total,
                               .items = view->items,
                               .list.count = count,
                               .when_empty = "There is no level here yet.",
                               .choose_hint = "play"};
}

void levels_page_free(struct levels_page *view)
{
    free(view->levels);
    free(view->statuses);
    free(view->items);
}

static bool has_chart(const struct levels_page *view)
{
    return view->chart.act_count > 0;
}

void levels_page_refresh(struct levels_page *view, bool opens_all)
{
    int32_t held = 0;
    int32_t all = 0;
    for (int32_t i = 0; i < view->page.list.count; i++) {
        struct listed_level *level = &view->levels[i];
        struct level_status *status = &view->statuses[i];
        status->medals = level->record.medals & ((UINT32_C(1) << status->medal_count) - 1);
        status->is_open = opens_all || !has_chart(view) || i == 0 || status->medals != 0 ||
                          status[-1].medals != 0;
        for (int32_t medal = 0; medal < status->medal_count; medal++) {
            level->marks[medal] = status->medals >> medal & 1 ? '*' : '-';
        }
        text_format(level->label, sizeof level->label, "%2d %s", i + 1, level->title);
        view->items[i] = (struct list_item){level->label, level->marks, status->medal_count == 0};
        held += medals_count(status->medals);
        all += status->medal_count;
    }
    text_format(view->total, sizeof view->total, "%d of %d medals", held, all);
}

void levels_page_select_next(struct levels_page *view)
{
    int32_t unwon = NONE;
    int32_t unfinished = 0;
    for (int32_t i = view->page.list.count - 1; i >= 0; i--) {
        const struct level_status *status = &view->statuses[i];
        unwon = status->medals == 0 ? i : unwon;
        unfinished = medals_count(status->medals) < status->medal_count ? i : unfinished;
    }
    view->page.list.selected = unwon != NONE ? unwon : unfinished;
}

/* Every arrow follows the way; the page keys go by acts. A first click selects, a second plays. */
static int32_t press_chart(struct levels_page *view, const struct settings *settings,
                           struct key key)
{
    struct list *list = &view->page.list;
    const struct chart_act *act = chart_act_of(&view->chart, list->selected);
    int32_t before = list->selected;
    list->box = (struct box){.height = act->level_count + 1};
    int32_t action = page_press(&view->page, settings, key);
    if (key.code == INPUT_CLICK) {
        int32_t level = chart_level_at(
            act, (struct point){key.at.x - view->chart_corner.x, key.at.y - view->chart_corner.y});
        list->selected = level != NONE ? level : before;
        return level == before ? LIST_CHOOSE : KEYMAP_NO_ACTION;
    }
    if (action == LIST_LEFT || action == LIST_RIGHT) {
        list->selected = list_cycle(before, action == LIST_LEFT ? -1 : 1, list->count);
    }
    return action;
}

int32_t levels_page_press(struct levels_page *view, const struct settings *settings, struct key key)
{
    int32_t action =
        has_chart(view) ? press_chart(view, settings, key) : page_press(&view->page, settings, key);
    int32_t selected = view->page.list.selected;
    if (action == LIST_CHOOSE && !view->statuses[selected].is_open) {
        error_format(&view->page.error, "Win level %d first, or open everything under Options.",
                     selected);
        return KEYMAP_NO_ACTION;
    }
    return action;
}

static void write_heading(struct sheet *sheet, const struct levels_page *view,
                          const struct board *board)
{
    int32_t selected = view->page.list.selected;
    sheet_put(sheet, BOLD(COLOUR_GOLD), "%d. %s", selected + 1, view->levels[selected].title);
    if (!view->statuses[selected].is_open) {
        sheet_right(sheet, INK(COLOUR_CORAL), "after level %d", selected);
    } else if (view->levels[selected].save != NULL) {
        sheet_right(sheet, INK(COLOUR_MINT), "saved at wave %d", view->levels[selected].save->wave);
    } else {
        sheet_right(sheet, FAINT, "%s", board != NULL ? mode_kinds[board->setup->mode].title : "");
    }
}

static void write_results(struct sheet *sheet, const struct level *level,
                          const struct level_record *record)
{
    int32_t own = level->best.spent_gold > 0 ? record->least_spent : record->longest_route;
    describe_medals(sheet, level, record->medals);
    describe_best(sheet, &level->best);
    if (record->medals != 0 && own != NONE &&
        level->best.route_steps + level->best.spent_gold > 0) {
        sheet_put(sheet, INK(COLOUR_SILVER), "Your best");
        sheet_right(sheet, INK(COLOUR_GOLD), "%s%d", level->best.spent_gold > 0 ? "$" : "", own);
    }
}

static void draw_with_chart(struct levels_page *view, const struct board *board,
                            struct canvas *canvas, struct box area)
{
    int32_t selected = view->page.list.selected;
    const struct chart_act *act = chart_act_of(&view->chart, selected);
    struct display_text title;
    text_format(title.text, sizeof title.text, "%s - %s", view->page.title, act->title);
    page_draw_bar(canvas, area, title.text, view->total);
    view->chart_corner = (struct point){area.x, area.y + 1};
    chart_draw(canvas, view->chart_corner, act, view->statuses, selected);

    struct sheet left = {.canvas = canvas,
                         .box = {area.x + MARGIN_COLUMNS, area.y + CHART_ROWS + 2,
                                 area.width - 2 * MARGIN_COLUMNS, BODY_ROWS - CHART_ROWS}};
    struct sheet right = sheet_indented(&left, BRIEFING_COLUMNS + 2 * MARGIN_COLUMNS);
    left.box.width = BRIEFING_COLUMNS;
    write_heading(&left, view, board);
    if (board != NULL) {
        describe_briefing(&left, board);
        sheet_heading(&right, "MEDALS");
        write_results(&right, board->setup->level, &view->levels[selected].record);
    }
}

/* Its tiles and what stands on it are on the board, and not in the setup's map. */
static void draw_ground(const struct board *board, struct canvas *canvas, struct box box)
{
    struct map map = map_copy(&board->setup->map);
    for (struct point at = {0, 0}; at.y < map.height; at.y++) {
        for (at.x = 0; at.x < map.width; at.x++) {
            const struct cell *cell = board_cell(board, at);
            bool is_built = cell->terrain == TERRAIN_GROUND && !board_is_clear_ground(board, cell);
            map_set(&map, at, is_built ? (char)MAP_ROCK : terrain_letter(cell->terrain));
        }
    }
    map_thumbnail_draw(&map, canvas, box);
    map_free(&map);
}

static void draw_with_list(struct levels_page *view, const struct board *board,
                           struct canvas *canvas, struct box area)
{
    page_draw_bar(canvas, area, view->page.title, view->total);
    list_draw(&view->page.list, canvas,
              (struct box){area.x + 1, area.y + 2, LIST_COLUMNS, BODY_ROWS}, view->items);
    int32_t x = LIST_COLUMNS + 2 * MARGIN_COLUMNS;
    struct sheet sheet = {
        .canvas = canvas,
        .box = {area.x + x, area.y + 2, area.width - x - MARGIN_COLUMNS, BODY_ROWS}};
    write_heading(&sheet, view, board);
    if (board != NULL) {
        describe_briefing(&sheet, board);
        write_results(&sheet, board->setup->level, &view->levels[view->page.list.selected].record);
        int32_t rows = int_clamp(sheet_rows_left(&sheet) - 1, 1, THUMBNAIL_ROWS);
        draw_ground(
            board, canvas,
            (struct box){sheet.box.x, sheet.box.y + BODY_ROWS - rows, sheet.box.width, rows});
    }
}

void levels_page_draw(struct levels_page *view, const struct board *board,
                      const struct settings *settings, struct canvas *canvas)
{
    struct box area = page_area(canvas);
    if (view->page.list.count == 0) {
        page_draw(&view->page, settings, canvas);
        return;
    }
    (has_chart(view) ? draw_with_chart : draw_with_list)(view, board, canvas, area);
    if (view->chart.act_count > 1) {
        static const struct key_hint more[] = {{LIST_LEFT, "previous"},
                                               {LIST_PAGE_DOWN, "next act"}};
        keymap_draw_hints(&list_keymap, settings, canvas,
                          (struct point){area.x + BRIEFING_COLUMNS + 3 * MARGIN_COLUMNS,
                                         area.y + area.height - 1},
                          more, COUNT_OF(more));
    }
    page_draw_foot(&view->page, settings, canvas,
                   (struct box){area.x + 1, area.y + 1, area.width - 2, BODY_ROWS});
}
