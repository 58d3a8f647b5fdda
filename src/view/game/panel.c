#include "view/game/panel.h"

#include "base/integer.h"
#include "core/build/construction.h"
#include "core/game.h"
#include "view/game/card.h"
#include "view/game/crowd.h"
#include "view/game/minimap.h"
#include "view/game/overlays.h"
#include "view/game/report.h"
#include "view/game/upcoming_waves.h"

enum {
    LONGEST_COUNTDOWN_TICKS = 999 * TICKS_PER_SECOND, /* that is worth showing */
    MINIMAP_ROWS = 6,
    NAME_COLUMNS = 8,
    CARD_ROWS = 5,
    COMPACT_ITEM_COLUMNS = 4,
};

static void draw_wave(struct sheet *sheet, const struct board *board, int32_t number)
{
    const struct content *content = board->content;
    struct wave_plan plan = wave_plan(board, number);
    sheet_put(sheet, INK(COLOUR_GREY), "%2d", number);
    for (int32_t i = 0; i < plan.group_count; i++) {
        const struct wave_group *group = &plan.groups[i];
        const struct enemy_kind *kind = &content->enemies[group->kind];
        if (!kind->boss && sheet->column + (group->count > 9 ? 4 : 3) <= sheet->box.width) {
            sheet_put(sheet, INK(COLOUR_DEFAULT), " %d", group->count);
            sheet_put(sheet,
                      PEN(colour_of_hue(kind->look.colour), 0,
                          PEN_BOLD | (group->trait != NONE ? PEN_UNDERLINE : 0)),
                      "%c", kind->look.glyph[0]);
        }
    }
    if (plan.boss != NONE) {
        sheet->column = int_min(sheet->column, sheet->box.width - 6);
        sheet_right(sheet, BOLD(COLOUR_PINK), " BOSS");
    } else {
        sheet_right(sheet, INK(COLOUR_SKY), "%s",
                    plan.theme != NONE ? content->themes[plan.theme].label.name : "");
    }
}

static void draw_countdown(struct sheet *sheet, const struct board *board)
{
    const struct waves *waves = &board->state.waves;
    if (upcoming_wave_count(board) == 0) {
        sheet_heading(sheet, board->ruleset.horde > 0 ? "THE HORDE"
                             : game_is_over(board)    ? "THE END"
                                                      : "THE LAST WAVE");
        sheet_line(sheet, INK(COLOUR_DEFAULT), "%s slain", display_amount(board->state.kills).text);
        return;
    }
    sheet_put(sheet, BOLD(COLOUR_GOLD), "NEXT WAVES");
    if (waves->countdown_ticks == NONE || waves->countdown_ticks > LONGEST_COUNTDOWN_TICKS ||
        (board->state.drafts.open && waves->open_count == 0)) {
        sheet_right(sheet, INK(COLOUR_GREY), "waiting");
    } else {
        sheet_right(sheet, BOLD(COLOUR_WHITE), "in %ds",
                    (waves->countdown_ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND);
    }
}

static void draw_tool(struct game_screen *screen, struct sheet *sheet, enum game_action action,
                      int32_t kind, bool is_compact)
{
    if (kind == NONE) {
        return;
    }
    const struct board *board = screen_board(screen);
    const struct building_kind *building = &board->content->buildings[kind];
    struct purse price = price_of_tier(board, kind, 0);
    bool is_held = screen->cursor.tool == TOOL_BUILDING && screen->cursor.index == kind;
    enum colour ink = purse_covers(board_purse(board, 0), &price) ? COLOUR_DEFAULT : COLOUR_GREY;
    struct box button = {sheet->box.x + sheet->column, sheet->box.y + sheet->row,
                         is_compact ? COMPACT_ITEM_COLUMNS : sheet->box.width, 1};
    screen_add_button(screen, button, action);
    sheet_put(sheet, is_held ? PEN(COLOUR_MINT, 0, PEN_REVERSE) : INK(ink), "%.1s",
              screen_key(screen, action).text);
    sheet_put(sheet, BOLD(colour_of_hue(building->look.colour)), "%s%c ", is_compact ? "" : " ",
              building->look.glyph[0]);
    if (is_compact) {
        sheet->column++;
        if (sheet->column + 2 > sheet->box.width) {
            sheet_end(sheet);
        }
        return;
    }
    sheet_put(sheet, is_held ? BOLD(COLOUR_MINT) : INK(ink), "%-*.*s", NAME_COLUMNS,
              NAME_COLUMNS - 1, building->label.name);
    sheet_price(sheet, &price, board_purse(board, 0));
    sheet_end(sheet);
}

static bool can_unlock(const struct board *board)
{
    for (int32_t kind = 0; kind < board->content->counts[SECTION_BUILDINGS]; kind++) {
        const struct building_kind *building = &board->content->buildings[kind];
        if (building->locked && !construction_is_open(board, kind) &&
            purse_covers(board_purse(board, 0), &building->unlock)) {
            return true;
        }
    }
    return false;
}

/* Where a card needs the room, the tools shrink to their keys and letters. */
static void draw_tools(struct game_screen *screen, struct sheet *sheet, int32_t card_rows)
{
    bool is_compact = sheet_rows_left(sheet) < 1 + screen->tower_key_count + 2 + card_rows;
    sheet_put(sheet, BOLD(COLOUR_GOLD), "BUILD");
    screen_add_button(screen,
                      (struct box){sheet->box.x, sheet->box.y + sheet->row, sheet->box.width, 1},
                      GAME_BUILD_LIST);
    bool has_news = can_unlock(screen_board(screen));
    sheet_right(sheet, INK(has_news ? COLOUR_SKY : COLOUR_GREY), "%s %s",
                screen_key(screen, GAME_BUILD_LIST).text, has_news ? "unlocks" : "for all");
    for (int32_t i = 0; i < screen->tower_key_count; i++) {
        draw_tool(screen, sheet, (enum game_action)(GAME_TOWER_1 + i), screen->tower_keys[i],
                  is_compact);
    }
    draw_tool(screen, sheet, GAME_WALL, screen_kind_for_role(screen, ROLE_WALL), is_compact);
    draw_tool(screen, sheet, GAME_CAMP, screen_kind_for_role(screen, ROLE_CAMP), is_compact);
    sheet_paragraph(sheet, INK(COLOUR_DEFAULT), "");
}

static void draw_head(struct game_screen *screen, struct sheet *sheet)
{
    const struct board *board = screen_board(screen);
    int32_t boss = crowd_boss(board);
    if (screen->overrides.draw_panel != NULL) {
        sheet->row +=
            screen->overrides.draw_panel(screen->overrides.context, sheet->canvas, sheet->box);
    } else {
        draw_countdown(sheet, board);
    }
    int32_t wave_count = upcoming_wave_count(board);
    struct box button = {sheet->box.x, sheet->box.y + sheet->row, sheet->box.width, wave_count};
    screen_add_button(screen, button, GAME_SCOUT);
    for (int32_t i = 0; i < wave_count; i++) {
        draw_wave(sheet, board, board->state.waves.number + 1 + i);
    }
    if (boss != NONE) {
        card_draw_boss(sheet, board, boss);
    }
    if (screen->viewport.scrolls && screen->layout.wide_panel.width == 0) {
        minimap_draw(sheet, board, &screen->viewport, MINIMAP_ROWS);
    }
    if (!screen->viewport.scrolls && (boss == NONE || sheet->box.height > CANVAS_MIN_ROWS)) {
        sheet_end(sheet);
    }
}

void panel_draw(struct game_screen *screen, struct canvas *canvas)
{
    struct box box = screen->layout.panel;
    canvas_fill(canvas, (struct box){box.x - 1, box.y, 1, box.height}, canvas->utf8 ? 0x2502 : '|',
                INK(COLOUR_STONE));
    struct sheet sheet = {.canvas = canvas, .box = box};
    if (screen->overlay == OVERLAY_ENGINE) {
        overlay_draw_engine(screen, &sheet);
        return;
    }
    draw_head(screen, &sheet);
    struct sheet card = {.canvas = canvas, .box = {.width = box.width}};
    card_draw(screen, &card);
    if (screen->kind != GAME_WATCHED) {
        draw_tools(screen, &sheet, int_min(card.row, CARD_ROWS));
        if (sheet_rows_left(&sheet) > card.row) {
            sheet_end(&sheet);
        }
    }
    if (card.row > 0) {
        card_draw(screen, &sheet);
    } else if (screen->frame->history.report.wave > 0 && sheet_rows_left(&sheet) > 2) {
        report_draw_brief(screen, &sheet);
    }
}
