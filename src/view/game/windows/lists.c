/*
 * The windows with a list to choose from: buildings and their unlocks, specialisations, nodes, and
 * the enemies that a sandbox can spawn.
 */
#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"
#include "core/build/construction.h"
#include "core/combat/weapon.h"
#include "view/common/display_text.h"
#include "view/game/windows/window.h"
#include "view/guide/describe.h"

enum {
    BUILD_LIST_COLUMNS = 24,
    BUILD_NAME_COLUMNS = 9,
    SPECIALISE_COLUMNS = 60,
    ENEMY_LIST_COLUMNS = 21,
    SQUAD_SIZE = 10,
};

static void press_build(struct game_screen *screen, struct key key)
{
    const struct content *content = screen_board(screen)->content;
    int32_t kinds[MAX_BUILDING_KINDS];
    int32_t digit = keymap_action(&game_keymap, screen->settings, key.code) - GAME_TOWER_1;
    int32_t kind;
    if (digit >= 0 && digit < TOWER_KEY_COUNT) {
        /* A digit picks the same tower as on the board, so that it never buys an unlock. */
        kind = digit < screen->tower_key_count ? screen->tower_keys[digit] : NONE;
    } else {
        bool is_chosen =
            window_press_list(screen, key, screen_list_buildable(screen, kinds), GAME_BUILD_LIST);
        kind = is_chosen ? kinds[screen->list.selected] : NONE;
    }
    if (kind == NONE) {
        return;
    }
    struct command unlock =
        command_make(COMMAND_UNLOCK, content->buildings[kind].label.id, screen->cursor.at);
    if (construction_is_open(screen_board(screen), screen->seat, kind) ||
        screen_issue(screen, &unlock)) {
        cursor_take_tool(&screen->cursor, screen_board(screen), TOOL_BUILDING, kind);
        screen->window = WINDOW_NONE;
    }
}

static void draw_build_row(const struct game_screen *screen, struct sheet *sheet, int32_t kind,
                           bool is_selected)
{
    const struct board *board = screen_board(screen);
    const struct building_kind *building = &board->content->buildings[kind];
    bool is_open = construction_is_open(board, screen->seat, kind);
    struct purse price = is_open ? price_of_tier(board, screen->seat, kind, 0) : building->unlock;
    window_put_pointer(sheet, is_selected);
    sheet_put(sheet, BOLD(colour_of_hue(building->look.colour)), "%c ", building->look.glyph[0]);
    sheet_field(sheet,
                is_selected ? PEN(COLOUR_GOLD, 0, PEN_REVERSE)
                            : INK(is_open ? COLOUR_DEFAULT : COLOUR_GREY),
                building->label.name, BUILD_NAME_COLUMNS, BUILD_NAME_COLUMNS);
    sheet->column++;
    if (is_open) {
        sheet_short_price(sheet, &price, screen_purse(screen));
    } else {
        sheet_put(sheet, purse_covers(screen_purse(screen), &price) ? INK(COLOUR_SKY) : FAINT,
                  "locked");
    }
    int32_t digit = screen_digit_of(screen, kind);
    sheet_right(sheet, FAINT, "%s ",
                digit != NONE ? screen_key(screen, (enum game_action)(GAME_TOWER_1 + digit)).text
                              : "");
}

/* In the status row: what the selected kind costs now, with its materials. */
static void draw_build_price(const struct game_screen *screen, struct canvas *canvas, int32_t kind)
{
    const struct board *board = screen_board(screen);
    const struct building_kind *building = &board->content->buildings[kind];
    bool is_open = construction_is_open(board, screen->seat, kind);
    struct purse price = is_open ? price_of_tier(board, screen->seat, kind, 0) : building->unlock;
    struct sheet sheet = {.canvas = canvas, .box = screen->layout.bottom_bar};
    if (screen->reply.text[0] == '\0' && !purse_is_empty(&price)) {
        sheet_put(&sheet, PLAIN, "%s%s costs ", is_open ? "" : "Unlocking ", building->label.name);
        sheet_price(&sheet, &price, screen_purse(screen));
        sheet_put(&sheet, PLAIN, ".");
    }
}

static void draw_build(struct game_screen *screen, struct canvas *canvas)
{
    const struct board *board = screen_board(screen);
    int32_t kinds[MAX_BUILDING_KINDS];
    screen->list.count = screen_list_buildable(screen, kinds);
    struct box box = window_draw_frame(screen, canvas, 100, 26, "Build");
    if (screen->list.count == 0) {
        return;
    }
    struct sheet list = {.canvas = canvas,
                         .box = {box.x - 1, box.y, BUILD_LIST_COLUMNS, box.height}};
    list_place(&screen->list, canvas, list.box);
    for (int32_t i = screen->list.top; i < screen->list.count; i++) {
        draw_build_row(screen, &list, kinds[i], i == screen->list.selected);
    }
    int32_t kind = kinds[screen->list.selected];
    struct sheet description = {
        .canvas = canvas,
        .box = {box.x + BUILD_LIST_COLUMNS, box.y, box.width - BUILD_LIST_COLUMNS, box.height}};
    describe_building_summary(&description, board->content, kind);
    describe_building_tiers(&description, board->content, kind, NONE);
    draw_build_price(screen, canvas, kind);
    struct key_hint hints[] = {
        {LIST_DOWN, "next"},
        {LIST_CHOOSE, construction_is_open(board, screen->seat, kind) ? "take it" : "unlock it"},
        {LIST_BACK, "close"}};
    window_draw_hints(screen, canvas, hints, COUNT_OF(hints));
}

const struct window_kind build_window = {press_build, draw_build};

/* NULL if the tower has gone or changed since the window opened, as it can in a match. */
static const struct building *specialising(struct game_screen *screen)
{
    const struct board *board = screen_board(screen);
    struct command command = command_make(COMMAND_UPGRADE, NULL, screen->cursor.at);
    if (screen_check(screen, &command) != REFUSAL_NEEDS_CHOICE) {
        screen->window = WINDOW_NONE;
        return NULL;
    }
    return board_building_at(board, screen->cursor.at);
}

static void press_specialise(struct game_screen *screen, struct key key)
{
    const struct building *tower = specialising(screen);
    const struct building_kind *kind =
        tower != NULL ? board_kind_of(screen_board(screen), tower) : NULL;
    if (kind != NULL && window_press_list(screen, key, kind->specialisation_count, GAME_DROP)) {
        const char *id = kind->tiers[kind->level_count + screen->list.selected].label.id;
        struct command command = command_make(COMMAND_UPGRADE, id, screen->cursor.at);
        if (screen_issue(screen, &command)) {
            screen->window = WINDOW_NONE;
        }
    }
}

static void write_specialisations(const struct game_screen *screen, struct sheet *sheet)
{
    const struct board *board = screen_board(screen);
    const struct building *tower = board_building_at(board, screen->cursor.at);
    const struct building_kind *kind = board_kind_of(board, tower);
    describe_building_title(sheet, kind, tower->tier);
    sheet_line(sheet, INK(COLOUR_GREY), " as it is");
    describe_tier(sheet, board->content, board_tier_of(board, tower), &tower->tower.weapon);
    for (int32_t i = 0; i < kind->specialisation_count; i++) {
        int32_t tier = kind->level_count + i;
        struct weapon weapon = weapon_at(board, tower->owner, tower->kind, tier, tower->at);
        struct purse price = price_of_tier(board, screen->seat, tower->kind, tier);
        bool is_selected = i == screen->list.selected;
        sheet_end(sheet);
        window_put_pointer(sheet, is_selected);
        sheet_put(sheet, is_selected ? PEN(COLOUR_GOLD, 0, PEN_REVERSE) : BOLD(COLOUR_WHITE),
                  " %s %s ", screen_key(screen, (enum game_action)(GAME_TOWER_1 + i)).text,
                  kind->tiers[tier].label.name);
        sheet->column += 2;
        sheet_price(sheet, &price, screen_purse(screen));
        sheet_end(sheet);
        sheet_paragraph(sheet, INK(COLOUR_SKY), kind->tiers[tier].label.about);
        describe_tier(sheet, board->content, &kind->tiers[tier], &weapon);
    }
}

static void draw_specialise(struct game_screen *screen, struct canvas *canvas)
{
    static const struct key_hint hints[] = {
        {LIST_DOWN, "the other"}, {LIST_CHOOSE, "buy"}, {LIST_BACK, "not now"}};
    if (specialising(screen) != NULL) {
        window_draw_fitted(screen, canvas, SPECIALISE_COLUMNS, "Specialise", write_specialisations);
        window_draw_hints(screen, canvas, hints, COUNT_OF(hints));
    }
}

const struct window_kind specialise_window = {press_specialise, draw_specialise};

static void press_node(struct game_screen *screen, struct key key)
{
    if (window_press_list(screen, key, DEPOSIT_COUNT, GAME_NODE)) {
        cursor_take_tool(&screen->cursor, screen_board(screen), TOOL_NODE, screen->list.selected);
        screen->window = WINDOW_NONE;
    }
}

static void draw_node(struct game_screen *screen, struct canvas *canvas)
{
    static const struct key_hint hints[] = {
        {LIST_DOWN, "next"}, {LIST_CHOOSE, "take it"}, {LIST_BACK, "close"}};
    const struct board *board = screen_board(screen);
    struct purse price = price_of_node(board);
    struct sheet sheet = {.canvas = canvas,
                          .box = window_draw_frame(screen, canvas, 64, 9, "Buy a node")};
    screen->list.count = DEPOSIT_COUNT;
    list_place(&screen->list, canvas,
               (struct box){sheet.box.x, sheet.box.y, sheet.box.width, DEPOSIT_COUNT});
    for (int32_t i = 0; i < DEPOSIT_COUNT; i++) {
        enum terrain terrain = (enum terrain)(TERRAIN_TREES + i);
        window_put_pointer(&sheet, i == screen->list.selected);
        sheet_sprite(&sheet, sprite_of_terrain(canvas, terrain, (struct point){0, 0}));
        sheet_put(&sheet, BOLD(COLOUR_WHITE), " %-9s", display_terrain_name(terrain));
        sheet_line(&sheet, PLAIN, "yields %s", display_yield(board, i).text);
    }
    sheet_end(&sheet);
    sheet_line(&sheet, INK(purse_covers(screen_purse(screen), &price) ? COLOUR_MINT : COLOUR_RED),
               "It costs %s, and you have %d.", display_purse(&price).text,
               screen_purse(screen)->amounts[POINTS]);
    sheet_paragraph(&sheet, INK(COLOUR_GREY),
                    "Cleared waves earn points. Each node bought doubles the price of the next.");
    window_draw_hints(screen, canvas, hints, COUNT_OF(hints));
}

const struct window_kind node_window = {press_node, draw_node};

static void press_spawn(struct game_screen *screen, struct key key)
{
    const struct content *content = screen_board(screen)->content;
    int32_t count = content->counts[SECTION_ENEMIES];
    bool is_squad = count > 0 && window_key_is(screen, key, GAME_WAVE);
    if (!is_squad && !window_press_list(screen, key, count, GAME_SEND)) {
        return;
    }
    const struct label *label = &content->enemies[screen->list.selected].label;
    struct command command = command_make(COMMAND_SPAWN, label->id, (struct point){0, 0});
    command.count = is_squad ? SQUAD_SIZE : 1;
    if (screen_issue(screen, &command)) {
        screen_reply(screen, COLOUR_CORAL, "Sent: %s x%d.", label->name, command.count);
        screen->window = WINDOW_NONE;
    }
}

static void draw_spawn(struct game_screen *screen, struct canvas *canvas)
{
    static const struct key_hint hints[] = {
        {LIST_DOWN, "next"}, {LIST_BACK, "close"}, {LIST_CHOOSE, "send one"}};
    const struct content *content = screen_board(screen)->content;
    struct box box =
        window_draw_frame(screen, canvas, CANVAS_MIN_COLUMNS, CANVAS_MIN_ROWS, "Send enemies");
    screen->list.count = content->counts[SECTION_ENEMIES];
    if (screen->list.count == 0) {
        return;
    }
    struct list_item *items;
    MEMORY_NEW(items, screen->list.count);
    for (int32_t i = 0; i < screen->list.count; i++) {
        items[i].label = content->enemies[i].label.name;
    }
    list_draw(&screen->list, canvas, (struct box){box.x - 1, box.y, ENEMY_LIST_COLUMNS, box.height},
              items);
    free(items);
    struct sheet sheet = {
        .canvas = canvas,
        .box = {box.x + ENEMY_LIST_COLUMNS, box.y, box.width - ENEMY_LIST_COLUMNS, box.height}};
    describe_enemy_title(&sheet, content, screen->list.selected, NONE);
    sheet_end(&sheet);
    describe_enemy(&sheet, content, screen->list.selected);
    int32_t x = window_draw_hints(screen, canvas, hints, COUNT_OF(hints));
    window_draw_game_hint(screen, canvas, x, GAME_WAVE, "send ten");
}

const struct window_kind spawn_window = {press_spawn, draw_spawn};
