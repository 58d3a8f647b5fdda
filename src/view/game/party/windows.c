/* The windows of a game with friends: a gift of gold, and the choice of a commander. */
#include "base/integer.h"
#include "core/coop/party.h"
#include "view/common/seat_colour.h"
#include "view/game/windows/window.h"
#include "view/guide/describe.h"

enum {
    GIFT_COLUMNS = 44,
    GIFT_HEAD_ROWS = 2,
    FIRST_GIFT_GOLD = 25,
    COMMANDER_LIST_COLUMNS = 20,
    COMMANDER_ROWS = 18,
};

/* The seats that could take a gift. Returns how many. */
static int32_t list_friends(const struct game_screen *screen, int32_t seats[MAX_SEATS])
{
    const struct board *board = screen_board(screen);
    int32_t count = 0;
    for (int32_t seat = 0; seat < board->setup->seats.count; seat++) {
        if (party_check_gift(board, screen->seat, seat, 1) == REFUSAL_NONE) {
            seats[count++] = seat;
        }
    }
    return count;
}

/* The amount that was last chosen, as far as the purse covers it. */
static int32_t gift_gold(const struct game_screen *screen)
{
    int32_t chosen = screen->party.gift_gold > 0 ? screen->party.gift_gold : FIRST_GIFT_GOLD;
    return int_max(1, int_min(chosen, screen_purse(screen)->amounts[GOLD]));
}

static void press_gift(struct game_screen *screen, struct key key)
{
    static const int32_t amounts[] = {5, 10, 25, 50, 75, 100, 150, 200, 300, 500, 1000, INT32_MAX};
    int32_t action = keymap_action(&list_keymap, screen->settings, key.code);
    int32_t seats[MAX_SEATS];
    int32_t count = list_friends(screen, seats);
    if (action == LIST_LEFT || action == LIST_RIGHT) {
        screen->party.gift_gold = list_next_preset(amounts, COUNT_OF(amounts), gift_gold(screen),
                                                   action == LIST_RIGHT ? 1 : -1);
        return;
    }
    /* A digit would be taken for an amount, and a click chooses only what is selected already. */
    int32_t before = screen->list.selected;
    if ((key.code >= '0' && key.code <= '9') || !window_press_list(screen, key, count, GAME_GIVE) ||
        screen->list.selected != before || before >= count) {
        return;
    }
    struct command gift = {.kind = COMMAND_GIVE, .to = seats[before], .gold = gift_gold(screen)};
    if (screen_issue(screen, &gift)) {
        screen->window = WINDOW_NONE;
    }
}

static void draw_friend(const struct game_screen *screen, struct sheet *sheet, int32_t seat,
                        bool is_selected)
{
    const struct board *board = screen_board(screen);
    bool is_coop = board->ruleset.is_coop;
    enum colour ink = seat_colour(is_coop ? seat : board->setup->seats.items[seat].team).ink;
    window_put_pointer(sheet, is_selected);
    sheet_field(sheet, PEN(ink, 0, is_selected ? PEN_REVERSE : 0),
                screen_seat_name(screen, seat).text, 0, MAX_NAME_CHARACTERS);
    if (is_coop) {
        sheet_right(sheet, FAINT, "has $%d", board_purse(board, seat)->amounts[GOLD]);
    } else {
        sheet_end(sheet);
    }
}

static void draw_gift(struct game_screen *screen, struct canvas *canvas)
{
    static const struct key_hint hints[] = {{LIST_DOWN, "next friend"},
                                            {LIST_RIGHT, "more"},
                                            {LIST_LEFT, "less"},
                                            {LIST_CHOOSE, "give"},
                                            {LIST_BACK, "close"}};
    int32_t seats[MAX_SEATS];
    int32_t count = screen->list.count = list_friends(screen, seats);
    struct box box = window_draw_frame(screen, canvas, GIFT_COLUMNS,
                                       int_max(count, 1) + GIFT_HEAD_ROWS + 2, "Give gold");
    struct sheet sheet = {.canvas = canvas, .box = box};
    sheet_put(&sheet, PLAIN, "Give ");
    sheet_put(&sheet, BOLD(COLOUR_GOLD), "< $%d >", gift_gold(screen));
    sheet_line(&sheet, PLAIN, " of your $%d to", screen_purse(screen)->amounts[GOLD]);
    sheet_end(&sheet);
    list_place(&screen->list, canvas,
               (struct box){box.x, box.y + GIFT_HEAD_ROWS, box.width, box.height - GIFT_HEAD_ROWS});
    for (int32_t i = screen->list.top; i < count; i++) {
        draw_friend(screen, &sheet, seats[i], i == screen->list.selected);
    }
    if (count == 0) {
        sheet_line(&sheet, FAINT, "No friend is still playing.");
    }
    window_draw_hints(screen, canvas, hints, COUNT_OF(hints));
}

const struct window_kind gift_window = {press_gift, draw_gift};

static void press_commander(struct game_screen *screen, struct key key)
{
    const struct board *board = screen_board(screen);
    const struct content *content = board->content;
    int32_t before = screen->list.selected;
    if (!window_press_list(screen, key, content->counts[SECTION_COMMANDERS], GAME_COMMANDER) ||
        screen->list.selected != before) {
        return; /* a click or a digit first shows what it would choose */
    }
    struct command command =
        command_make(COMMAND_COMMANDER, content->commanders[before].label.id, (struct point){0, 0});
    if (before == board_commander(board, screen->seat) || screen_issue(screen, &command)) {
        screen->window = WINDOW_NONE;
    }
}

/* The name, and the numbers of the seats that have it. */
static void draw_commander_row(const struct game_screen *screen, struct sheet *sheet, int32_t index)
{
    const struct board *board = screen_board(screen);
    bool is_selected = index == screen->list.selected;
    window_put_pointer(sheet, is_selected);
    sheet_put(sheet, is_selected ? PEN(COLOUR_GOLD, 0, PEN_REVERSE) : PLAIN, "%s",
              board->content->commanders[index].label.name);
    for (int32_t seat = 0; seat < board_party_size(board); seat++) {
        if (board_commander(board, seat) == index) {
            struct captain_look look = {.seat = seat, .is_own = seat == screen->seat};
            sheet->column++;
            sheet_sprite(sheet, sprite_of_captain(&look));
        }
    }
    sheet_end(sheet);
}

static void draw_commander(struct game_screen *screen, struct canvas *canvas)
{
    static const struct key_hint hints[] = {
        {LIST_DOWN, "next"}, {LIST_CHOOSE, "choose"}, {LIST_BACK, "keep yours"}};
    const struct content *content = screen_board(screen)->content;
    struct box box = window_draw_frame(screen, canvas, CANVAS_MIN_COLUMNS, COMMANDER_ROWS,
                                       "Choose your commander");
    struct sheet list = {.canvas = canvas,
                         .box = {box.x, box.y, COMMANDER_LIST_COLUMNS, box.height - 3}};
    screen->list.count = content->counts[SECTION_COMMANDERS];
    list_place(&screen->list, canvas, list.box);
    for (int32_t i = screen->list.top; i < screen->list.count; i++) {
        draw_commander_row(screen, &list, i);
    }
    const struct label *label = &content->commanders[screen->list.selected].label;
    struct sheet whole = {.canvas = canvas, .box = box};
    struct sheet about = sheet_indented(&whole, COMMANDER_LIST_COLUMNS + 1);
    about.box.height = list.box.height;
    sheet_heading(&about, label->name);
    sheet_paragraph(&about, PLAIN, label->about);
    sheet_end(&about);
    describe_commander(&about, content, screen->list.selected);
    whole.row = box.height - 2;
    sheet_flow(&whole, FAINT,
               "Each player has their own. %s opens this again, until you build "
               "something or the first wave comes.",
               screen_key(screen, GAME_COMMANDER).text);
    window_draw_hints(screen, canvas, hints, COUNT_OF(hints));
}

const struct window_kind commander_window = {press_commander, draw_commander};
