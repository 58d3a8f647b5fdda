/* The market's window: a row for each trade, over the whole terms of the selected one. */
#include "core/economy/market.h"
#include "base/integer.h"
#include "base/text.h"
#include "view/game/windows/window.h"
#include "view/guide/describe.h"

enum {
    MARKET_COLUMNS = 90,
    NAME_COLUMNS = 16,
    PRICE_COLUMN = 21,
    GAIN_COLUMN = 29,
    BOUGHT_COLUMNS = 4,
    STATUS_COLUMNS = 14,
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
        text_copy(status.text, sizeof status.text, "cannot afford");
    } else if (refusal == REFUSAL_LOCKED && board->state.waves.number < from_wave) {
        text_format(status.text, sizeof status.text, "from wave %d", from_wave);
    } else if (refusal != REFUSAL_NONE) {
        text_copy(status.text, sizeof status.text,
                  refusal == REFUSAL_OUT_OF_STOCK ? "sold out" : "closed");
    }
    return status;
}

static void press_market(struct game_screen *screen, struct key key)
{
    const struct content *content = screen_board(screen)->content;
    if (!window_press_list(screen, key, content->counts[SECTION_MARKET], GAME_MARKET)) {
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
                     struct pen pen, int32_t columns)
{
    struct buffer text = {0};
    if (trade->effects.count > 0) {
        effect_to_text(content, &trade->effects.items[0], &text);
        buffer_append_text(&text, trade->effects.count > 1 ? ", and more" : "");
    } else {
        buffer_append_text(&text, trade->drafts_relic ? "a draft of relics"
                                                      : display_purse(&trade->gain).text);
    }
    sheet_field(sheet, pen, buffer_text(&text), columns, columns);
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
    sheet_field(sheet, FAINT,
                trade < TOWER_KEY_COUNT
                    ? screen_key(screen, (enum game_action)(GAME_TOWER_1 + trade)).text
                    : "",
                2, 1);
    sheet_field(sheet, is_selected ? PEN(COLOUR_GOLD, 0, PEN_REVERSE) : pen, entry->label.name,
                NAME_COLUMNS, NAME_COLUMNS);
    sheet->column = PRICE_COLUMN;
    sheet_price(sheet, &price, screen_purse(screen));
    sheet->column = int_max(sheet->column + 1, GAIN_COLUMN);
    put_gain(sheet, board->content, entry, status.text[0] == '\0' ? INK(COLOUR_MINT) : FAINT,
             int_max(0, sheet->box.width - sheet->column - BOUGHT_COLUMNS - STATUS_COLUMNS));
    if (board->state.trades_made[trade] > 0) {
        sheet_put(sheet, BOLD(COLOUR_WHITE), "%*d", BOUGHT_COLUMNS,
                  board->state.trades_made[trade]);
    }
    sheet_right(sheet, FAINT, "%s", status.text);
}

static void draw_heading(struct sheet *sheet)
{
    sheet->column = PRICE_COLUMN;
    sheet_put(sheet, BOLD(COLOUR_GOLD), "%-*sGIVES", GAIN_COLUMN - PRICE_COLUMN, "PRICE");
    sheet_right(sheet, BOLD(COLOUR_GOLD), "BOUGHT%*s", STATUS_COLUMNS, "");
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
    describe_trade(&sheet, content, &content->trades[list->selected]);
    window_draw_hints(screen, canvas, hints, COUNT_OF(hints));
}

const struct window_kind market_window = {press_market, draw_market};
