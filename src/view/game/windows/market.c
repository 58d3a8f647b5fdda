/* The market's window: a row for each trade, over the whole terms of the selected one. */
#include "core/economy/market.h"
#include "base/integer.h"
#include "base/text.h"
#include "view/game/windows/window.h"
#include "view/guide/describe.h"

enum {
    MARKET_COLUMNS = 90,
    NAME_COLUMNS = 15,
    PRICE_COLUMN = 20,
    GAIN_COLUMN = 30,
    HEADING_ROWS = 1,
    TERMS_ROWS = 4,
    FRAME_ROWS = 2,
};

static struct command command_for(const struct game_screen *screen, int32_t trade)
{
    const struct content *content = screen_board(screen)->content;
    return command_make(COMMAND_TRADE, content->trades[trade].label.id, (struct point){0, 0});
}

/* Why it cannot be made, in a few words; or nothing. */
static struct display_text status_of(const struct game_screen *screen, int32_t trade)
{
    const struct board *board = screen_board(screen);
    struct command command = command_for(screen, trade);
    enum refusal refusal = screen_check(screen, &command);
    int32_t from_wave = board->content->trades[trade].from_wave;
    struct display_text status = {""};
    if (refusal == REFUSAL_TOO_POOR) {
        text_copy(status.text, sizeof status.text, "too costly");
    } else if (refusal == REFUSAL_LOCKED && board->state.waves.number < from_wave) {
        text_format(status.text, sizeof status.text, "from wave %d", from_wave);
    } else if (refusal != REFUSAL_NONE) {
        text_copy(status.text, sizeof status.text,
                  refusal == REFUSAL_OUT_OF_STOCK ? "sold out" : "closed");
    }
    return status;
}

/*
 * The first trades have the towers' digits. The rest have letters, in order, leaving out those that
 * move in the list or close it.
 */
static struct key_label key_of(const struct game_screen *screen, int32_t trade)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    if (trade < TOWER_KEY_COUNT) {
        return screen_key(screen, (enum game_action)(GAME_TOWER_1 + trade));
    }
    int32_t next = TOWER_KEY_COUNT;
    for (const char *letter = letters; *letter != '\0'; letter++) {
        int32_t action = keymap_action(&game_keymap, screen->settings, (uint8_t)*letter);
        bool is_taken =
            keymap_action(&list_keymap, screen->settings, (uint8_t)*letter) != KEYMAP_NO_ACTION ||
            action == GAME_MARKET || action == GAME_DROP ||
            (action >= GAME_TOWER_1 && action < GAME_TOWER_1 + TOWER_KEY_COUNT);
        if (!is_taken && next++ == trade) {
            return (struct key_label){{*letter}};
        }
    }
    return (struct key_label){""};
}

/* Selects the trade that has this letter, if any does. */
static bool press_letter(struct game_screen *screen, struct key key, int32_t count)
{
    for (int32_t trade = TOWER_KEY_COUNT; trade < count && key_is_text(key.code); trade++) {
        if (key.code == (uint8_t)key_of(screen, trade).text[0]) {
            screen->list.selected = trade;
            return true;
        }
    }
    return false;
}

static void press_market(struct game_screen *screen, struct key key)
{
    const struct content *content = screen_board(screen)->content;
    int32_t count = content->counts[SECTION_MARKET];
    if (!press_letter(screen, key, count) && !window_press_list(screen, key, count, GAME_MARKET)) {
        return;
    }
    int32_t trade = screen->list.selected;
    struct command command = command_for(screen, trade);
    if (screen_check(screen, &command) == REFUSAL_LOCKED) {
        screen_reply(screen, COLOUR_RED, "%s is not on sale: %s.",
                     content->trades[trade].label.name, status_of(screen, trade).text);
    } else if (screen_issue(screen, &command)) {
        if (content->trades[trade].drafts_relic) {
            screen_open_window(screen, WINDOW_DRAFT);
        } else if (screen->is_hinted) {
            screen_open_window(screen, WINDOW_NONE);
        }
    }
}

static void put_gain(struct sheet *sheet, const struct content *content, const struct trade *trade,
                     struct pen pen, int32_t most_columns)
{
    struct buffer text = {0};
    if (trade->effects.count > 0) {
        effect_to_text(content, &trade->effects.items[0], &text);
        buffer_append_text(&text, trade->effects.count > 1 ? ", and more" : "");
    } else {
        buffer_append_text(&text, trade->drafts_relic ? "a draft of relics"
                                                      : display_gain(&trade->gain).text);
    }
    sheet_field(sheet, pen, buffer_text(&text), 0, most_columns);
    buffer_free(&text);
}

static void draw_row(const struct game_screen *screen, struct sheet *sheet, int32_t trade)
{
    const struct board *board = screen_board(screen);
    const struct trade *entry = &board->content->trades[trade];
    struct purse price = market_price(board, trade);
    struct display_text status = status_of(screen, trade);
    bool is_selected = trade == screen->list.selected;
    struct pen pen = status.text[0] == '\0' ? PLAIN : FAINT;
    window_put_pointer(sheet, is_selected);
    sheet_field(sheet, BOLD(COLOUR_SILVER), key_of(screen, trade).text, 2, 1);
    sheet_field(sheet, is_selected ? PEN(COLOUR_GOLD, 0, PEN_REVERSE) : pen, entry->label.name,
                NAME_COLUMNS, NAME_COLUMNS);
    sheet->column = PRICE_COLUMN;
    sheet_price(sheet, &price, screen_purse(screen));
    sheet->column = int_max(sheet->column + 1, GAIN_COLUMN);
    struct pen gain_pen = status.text[0] == '\0' ? INK(COLOUR_MINT) : FAINT;
    if (status.text[0] == '\0' && board->state.trades_made[trade] > 0) {
        text_format(status.text, sizeof status.text, "%d", board->state.trades_made[trade]);
    }
    int32_t room = sheet->box.width - sheet->column - canvas_measure(sheet->canvas, status.text);
    put_gain(sheet, board->content, entry, gain_pen, int_max(0, room - 1));
    sheet_right(sheet, FAINT, "%s", status.text);
}

static void draw_heading(struct sheet *sheet)
{
    sheet->column = PRICE_COLUMN;
    sheet_put(sheet, BOLD(COLOUR_GOLD), "%-*sGIVES", GAIN_COLUMN - PRICE_COLUMN, "PRICE");
    sheet_right(sheet, BOLD(COLOUR_GOLD), "BOUGHT");
}

static void draw_market(struct game_screen *screen, struct canvas *canvas)
{
    static const struct key_hint hints[] = {
        {LIST_DOWN, "next"}, {LIST_CHOOSE, "trade"}, {LIST_BACK, "close"}};
    const struct content *content = screen_board(screen)->content;
    struct list *list = &screen->list;
    list->count = content->counts[SECTION_MARKET];
    struct box box =
        window_draw_frame(screen, canvas, MARKET_COLUMNS,
                          list->count + HEADING_ROWS + TERMS_ROWS + FRAME_ROWS, "Market");
    struct sheet sheet = {.canvas = canvas, .box = box};
    int32_t rows = int_max(1, box.height - HEADING_ROWS - TERMS_ROWS);
    draw_heading(&sheet);
    list_place(list, canvas, (struct box){box.x, box.y + HEADING_ROWS, box.width, rows});
    int32_t end = int_min(list->count, list->top + rows);
    for (int32_t trade = list->top; trade < end; trade++) {
        draw_row(screen, &sheet, trade);
    }
    if (end < list->count) {
        sheet_put(&sheet, FAINT, "    and %d more", list->count - end);
    }
    sheet_end(&sheet);
    if (screen_board(screen)->state.trades_made[list->selected] > 0) {
        sheet_put(&sheet, BOLD(COLOUR_WHITE), "Bought %d. ",
                  screen_board(screen)->state.trades_made[list->selected]);
    }
    describe_trade(&sheet, content, &content->trades[list->selected]);
    window_draw_hints(screen, canvas, hints, COUNT_OF(hints));
}

const struct window_kind market_window = {press_market, draw_market};
