/* The part of the side panel that lists what can be built, with its keys and prices. */
#include "base/integer.h"
#include "core/build/construction.h"
#include "core/economy/effects.h"
#include "core/economy/market.h"
#include "view/game/panels/panels.h"

enum {
    PRICE_COLUMN = 12,
    SPARE_TRADES = 4,
};

/* A key that takes a kind of building in hand. */
struct build_key {
    enum game_action action;
    int32_t kind;
};

static bool is_held(const struct game_screen *screen, int32_t kind)
{
    return screen->cursor.tool == TOOL_BUILDING && screen->cursor.index == kind;
}

/* The sheet's rows from `first_row` up to its current one. A sheet that measures has no buttons. */
static void add_button(struct game_screen *screen, const struct sheet *sheet, int32_t first_row,
                       enum game_action action)
{
    if (first_row < sheet->box.height) {
        screen_add_button(screen,
                          (struct box){sheet->box.x, sheet->box.y + first_row, sheet->box.width,
                                       sheet->row - first_row},
                          action);
    }
}

/* "+2 stone, 1 crystal", at the right of a row of its own. */
static void draw_materials(struct sheet *sheet, const struct purse *price,
                           const struct purse *purse)
{
    struct purse materials = *price;
    materials.amounts[GOLD] = 0;
    if (price->amounts[GOLD] == 0 || purse_is_empty(&materials)) {
        return;
    }
    int32_t columns = canvas_measure(sheet->canvas, display_purse(&materials).text);
    sheet->column = int_max(0, sheet->box.width - columns - 1);
    sheet_put(sheet, FAINT, "+");
    sheet_price(sheet, &materials, purse);
    sheet_end(sheet);
}

static void draw_item(struct game_screen *screen, struct sheet *sheet, struct build_key key,
                      enum build_list_format format)
{
    const struct board *board = screen_board(screen);
    const struct purse *purse = screen_purse(screen);
    const struct building_kind *kind = &board->content->buildings[key.kind];
    struct purse price = price_of_tier(board, screen->seat, key.kind, 0);
    struct pen pen = purse_covers(purse, &price) ? PLAIN : FAINT;
    int32_t first_row = sheet->row;
    sheet_field(sheet, is_held(screen, key.kind) ? PEN(COLOUR_MINT, 0, PEN_REVERSE) : pen,
                screen_key(screen, key.action).text, 1, 1);
    sheet_put(sheet, BOLD(colour_of_hue(kind->look.colour)), " %c ", kind->look.glyph[0]);
    if (format != BUILD_LIST_PAIRS) {
        sheet_flow(sheet, is_held(screen, key.kind) ? BOLD(COLOUR_MINT) : pen, "%s ",
                   kind->label.name);
        sheet->column = int_max(sheet->column, PRICE_COLUMN);
    }
    if (format == BUILD_LIST_WHOLE && price.amounts[GOLD] > 0) {
        sheet_price(sheet, &(struct purse){.amounts[GOLD] = price.amounts[GOLD]}, purse);
    } else {
        sheet_short_price(sheet, &price, purse);
    }
    sheet_end(sheet);
    if (format == BUILD_LIST_WHOLE) {
        draw_materials(sheet, &price, purse);
    }
    add_button(screen, sheet, first_row, key.action);
}

/* Draws an item in the left or right half of a row, or on the whole row if it is too wide. */
static void draw_half(struct game_screen *screen, struct sheet *sheet, struct build_key key)
{
    int32_t half = sheet->box.width / 2;
    struct sheet trial = {.canvas = sheet->canvas, .box.width = half};
    draw_item(screen, &trial, key, BUILD_LIST_PAIRS);
    if (trial.row > 1) {
        sheet_paragraph(sheet, PLAIN, "");
        draw_item(screen, sheet, key, BUILD_LIST_PAIRS);
        return;
    }
    struct sheet part = sheet_indented(sheet, sheet->column);
    part.box.width = half;
    draw_item(screen, &part, key, BUILD_LIST_PAIRS);
    if (sheet->column > 0) {
        sheet_end(sheet);
    } else {
        sheet->column = half + 1;
    }
}

static bool can_unlock(const struct game_screen *screen)
{
    const struct board *board = screen_board(screen);
    for (int32_t kind = 0; kind < board->content->counts[SECTION_BUILDINGS]; kind++) {
        const struct building_kind *building = &board->content->buildings[kind];
        if (screen_can_unlock(screen, kind) &&
            purse_covers(screen_purse(screen), &building->unlock)) {
            return true;
        }
    }
    return false;
}

/*
 * The material, or points, that has piled up most since the start, if the gain would pay for one of
 * the market's trades several times over; or NONE.
 */
static int32_t spare_resource(const struct game_screen *screen)
{
    const struct board *board = screen_board(screen);
    int32_t spare = NONE;
    int32_t most = 0;
    for (int32_t trade = 0; trade < board->content->counts[SECTION_MARKET]; trade++) {
        struct purse price = market_price(board, trade);
        for (int32_t i = WOOD; i <= POINTS && market_check(board, trade) == REFUSAL_NONE; i++) {
            int32_t gain = screen_purse(screen)->amounts[i] - board->ruleset.start.amounts[i];
            if (price.amounts[i] > 0 && gain / SPARE_TRADES >= price.amounts[i] && gain > most) {
                spare = i;
                most = gain;
            }
        }
    }
    return spare;
}

/* The rows above the build list, for a limit on towers and for materials that pile up. */
static void draw_notes(const struct game_screen *screen, struct sheet *sheet, bool has_advice)
{
    const struct board *board = screen_board(screen);
    int32_t limit = effects_tower_limit(board, screen->seat);
    int32_t spare =
        has_advice && screen_allows(screen, GAME_MARKET) ? spare_resource(screen) : NONE;
    if (limit != NONE) {
        sheet_line(sheet,
                   construction_is_at_limit(board, screen->seat) ? BOLD(COLOUR_ORANGE) : FAINT,
                   "Towers: %d of %d", construction_count_towers(board, screen->seat, NONE), limit);
    }
    if (spare != NONE) {
        sheet_put(sheet, BOLD(COLOUR_GOLD), "%s ", screen_key(screen, GAME_MARKET).text);
        sheet_line(sheet, INK(colour_of_resource(spare)), "market: %s", resource_names[spare]);
    }
}

static void draw_heading(struct game_screen *screen, struct sheet *sheet)
{
    bool has_unlock = can_unlock(screen);
    sheet_put(sheet, BOLD(COLOUR_GOLD), "BUILD");
    sheet_right(sheet, INK(has_unlock ? COLOUR_SKY : COLOUR_GREY), "%s %s",
                screen_key(screen, GAME_BUILD_LIST).text, has_unlock ? "unlocks" : "for all");
    add_button(screen, sheet, sheet->row - 1, GAME_BUILD_LIST);
}

void build_list_draw(struct game_screen *screen, struct sheet *sheet, enum build_list_format format)
{
    if (format == BUILD_LIST_NONE || screen->kind == GAME_WATCHED) {
        return;
    }
    struct build_key keys[TOWER_KEY_COUNT + 2];
    int32_t count = 0;
    for (; count < screen->tower_key_count; count++) {
        keys[count] =
            (struct build_key){(enum game_action)(GAME_TOWER_1 + count), screen->tower_keys[count]};
    }
    keys[count++] = (struct build_key){GAME_CAMP, screen_kind_for_role(screen, ROLE_CAMP)};
    keys[count++] = (struct build_key){GAME_WALL, screen_kind_for_role(screen, ROLE_WALL)};

    int32_t first_row = sheet->row;
    draw_notes(screen, sheet, format != BUILD_LIST_PAIRS);
    if (format != BUILD_LIST_PAIRS || sheet->row == first_row) {
        draw_heading(screen, sheet);
    }
    for (int32_t i = 0; i < count; i++) {
        if (keys[i].kind != NONE && format == BUILD_LIST_PAIRS) {
            draw_half(screen, sheet, keys[i]);
        } else if (keys[i].kind != NONE) {
            draw_item(screen, sheet, keys[i], format);
        }
    }
    sheet_paragraph(sheet, PLAIN, "");
}
