/* The draft window: the choices' cards side by side. */
#include "base/integer.h"
#include "base/text.h"
#include "core/drafts/drafts.h"
#include "view/common/display_text.h"
#include "view/common/seat_colour.h"
#include "view/game/input/drafting.h"
#include "view/game/windows/draft_card.h"
#include "view/game/windows/window.h"

enum {
    MIN_CARD_COLUMNS = 26,
    ROOMY_CARD_COLUMNS = 38,
    TITLE_ROWS = 1,
};

static int32_t tallest_card(const struct draft_card cards[], int32_t count, struct canvas *canvas,
                            int32_t columns, enum card_format format)
{
    int32_t rows = 0;
    for (int32_t i = 0; i < count; i++) {
        rows = int_max(rows, draft_card_rows(&cards[i], canvas, columns, format));
    }
    return rows;
}

/* The fullest format in which every card fits the box, so that all have the same parts. */
static enum card_format shared_format(const struct draft_card cards[], int32_t count,
                                      struct canvas *canvas, struct box box)
{
    enum card_format format = CARD_SPACED;
    while (format < CARD_WITHOUT_EMBLEM &&
           tallest_card(cards, count, canvas, box.width, format) > box.height) {
        format++;
    }
    return format;
}

/*
 * As many cards as fit with all their facts: where text is too long, fewer and wider ones. The row
 * is scrolled so that the selected card is in it.
 */
static struct card_row arrange_cards(const struct game_screen *screen, struct canvas *canvas,
                                     const struct draft_card cards[], int32_t offered)
{
    struct box area = screen->layout.window;
    int32_t most_rows = area.height - TITLE_ROWS;
    int32_t count = int_clamp(area.width / MIN_CARD_COLUMNS, 1, offered);
    int32_t columns = int_min(area.width / count, ROOMY_CARD_COLUMNS);
    while (tallest_card(cards, offered, canvas, columns, CARD_WITHOUT_EMBLEM) > most_rows &&
           columns < area.width) {
        count -= columns == area.width / count;
        columns = area.width / count;
    }
    int32_t rows = int_min(tallest_card(cards, offered, canvas, columns, CARD_SPACED), most_rows);
    struct box box = box_centred(area, count * columns, TITLE_ROWS + rows);
    return (struct card_row){
        .box = {box.x, box.y + TITLE_ROWS, box.width, rows},
        .first = int_clamp(screen->list.selected - count / 2, 0, offered - count),
        .count = count,
    };
}

static bool click_card(struct game_screen *screen, struct point at)
{
    const struct card_row *row = &screen->card_row;
    struct point within = {at.x - row->box.x, at.y - row->box.y};
    int32_t before = screen->list.selected;
    if (!point_inside(within, row->box.width, row->box.height)) {
        return false;
    }
    screen->list.selected = row->first + within.x * row->count / row->box.width;
    return screen->list.selected == before;
}

static bool may_choose(const struct game_screen *screen)
{
    return screen->kind != GAME_WATCHED && drafts_await(screen_board(screen), screen->seat);
}

static void press_draft(struct game_screen *screen, struct key key)
{
    int32_t count = screen_board(screen)->state.drafts.offer.count;
    struct command skip = {.kind = COMMAND_SKIP};
    bool plays = screen->kind != GAME_WATCHED;
    if (plays && window_key_is(screen, key, GAME_SELL)) {
        screen_issue(screen, &skip);
        screen->window = WINDOW_NONE;
    } else if (window_key_is(screen, key, GAME_NEXT)) {
        screen->list.selected = (screen->list.selected + 1) % count;
    } else if (key.code == INPUT_CLICK ? click_card(screen, key.at)
                                       : window_press_list(screen, key, count, GAME_DRAFT)) {
        if (plays) {
            drafting_pick(screen, int_min(screen->list.selected, count - 1));
        }
    }
}

static void put_title(const struct game_screen *screen, struct sheet *sheet)
{
    const struct board *board = screen_board(screen);
    const struct content *content = board->content;
    const struct drafts *drafts = &board->state.drafts;
    const struct offer *offer = &drafts->offer;
    if (may_choose(screen)) {
        sheet_put(sheet, BOLD(COLOUR_GOLD), "CHOOSE A ");
    } else {
        sheet_put(sheet, BOLD(seat_colour(drafts->seat).ink), "%s",
                  screen_seat_name(screen, drafts->seat).text);
        sheet_put(sheet, BOLD(COLOUR_GOLD), " IS CHOOSING A ");
    }
    for (const char *letter = display_offer_noun(content, offer); *letter != '\0'; letter++) {
        sheet_put(sheet, BOLD(COLOUR_GOLD), "%c", text_upper(*letter));
    }
    if (offer_is_rare(content, offer)) {
        sheet_put(sheet, INK(COLOUR_YELLOW), " for killing a boss");
    } else if (offer->section == SECTION_BUILDINGS) {
        sheet_put(sheet, INK(COLOUR_SILVER), " to unlock for this run");
    }
    if (board->ruleset.is_coop && drafts_turn_ticks_left(board) > 0) {
        sheet_put(sheet, BOLD(COLOUR_WHITE), "  %ds left",
                  display_seconds_left(drafts_turn_ticks_left(board)));
    }
}

static void draw_draft(struct game_screen *screen, struct canvas *canvas)
{
    static const struct key_hint hints[] = {
        {LIST_RIGHT, "next"}, {LIST_CHOOSE, "take it"}, {LIST_BACK, "look at the board"}};
    const struct board *board = screen_board(screen);
    const struct drafts *drafts = &board->state.drafts;
    struct draft_card cards[MAX_CHOICES];
    int32_t offered = drafts->offer.count;
    for (int32_t i = 0; i < offered; i++) {
        cards[i] = draft_card_of(screen, i);
    }
    struct card_row row = screen->card_row = arrange_cards(screen, canvas, cards, offered);
    canvas_fill(canvas, screen->layout.window, ' ', INK(COLOUR_DEFAULT));
    struct sheet title = {.canvas = canvas,
                          .box = {row.box.x, row.box.y - TITLE_ROWS, row.box.width, TITLE_ROWS}};
    put_title(screen, &title);
    if (row.count < offered) {
        sheet_put(&title, INK(COLOUR_WHITE), "  < %d of %d >", screen->list.selected + 1, offered);
    }
    if (drafts->queued > 0) {
        sheet_right(&title, INK(COLOUR_GREY), "%d more draft%s to come", drafts->queued,
                    plural(drafts->queued));
    }
    struct box box = {row.box.x, row.box.y, row.box.width / row.count, row.box.height};
    enum card_format format = shared_format(cards, offered, canvas, box);
    for (int32_t i = 0; i < row.count; i++, box.x += box.width) {
        draft_card_draw(&cards[row.first + i], canvas, box, format);
    }
    if (!may_choose(screen)) {
        window_draw_hints(screen, canvas, &hints[COUNT_OF(hints) - 1], 1);
        return;
    }
    struct display_text skip;
    text_format(skip.text, sizeof skip.text, "skip: +$%d", board->content->rules.economy.skip_gold);
    int32_t x = window_draw_hints(screen, canvas, hints, COUNT_OF(hints));
    window_draw_game_hint(screen, canvas, x, GAME_SELL, skip.text);
}

const struct window_kind draft_window = {press_draft, draw_draft};
