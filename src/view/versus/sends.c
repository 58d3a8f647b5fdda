#include "view/versus/sends.h"

#include "base/integer.h"
#include "base/text.h"
#include "view/guide/describe.h"

enum {
    WINDOW_COLUMNS = 58,
    WINDOW_EXTRA_ROWS = 7, /* the border, the headings, and what follows the list */
    NAME_X = 4,
    NAME_COLUMNS = 12,
    FIGURES_X = 22,
    STOCK_X = 37,
    HELD_X = 49,
    NUMBERED_SENDS = 10,
    NEIGHBOUR_COLUMNS = 10,
    ANNOUNCED_KINDS = 3,
    LINE_BYTES = 300,
};

struct command sends_command(const struct content *content, int32_t send)
{
    return command_make(COMMAND_SEND, content->sends[send].label.id, (struct point){0, 0});
}

static struct display_text pulse_clock(const struct board *board, int32_t pulses_later)
{
    int32_t pulse_ticks = board->content->rules.versus.pulse_ticks;
    int32_t left_ticks = (1 + pulses_later) * pulse_ticks - board->state.tick % pulse_ticks;
    return display_clock(left_ticks + TICKS_PER_SECOND - 1);
}

/* "+$15" or "-$3". */
static struct display_text income_text(int32_t gold)
{
    struct display_text result;
    text_format(result.text, sizeof result.text, "%c$%d", gold < 0 ? '-' : '+', int_abs(gold));
    return result;
}

static void draw_row(const struct match_view *view, const struct game_screen *game, int32_t index,
                     struct canvas *canvas, struct point at)
{
    const struct board *board = game_screen_board(game);
    const struct send *send = &board->content->sends[index];
    struct command command = sends_command(board->content, index);
    enum refusal refusal = game_screen_check(game, &command);
    struct pen pen = INK(refusal == REFUSAL_NONE ? COLOUR_WHITE : COLOUR_GREY);
    if (index < NUMBERED_SENDS) {
        canvas_printf(canvas, at.x + 2, at.y, pen, "%d", (index + 1) % NUMBERED_SENDS);
    }
    struct sheet sheet = {.canvas = canvas, .box = {at.x + NAME_X, at.y, STOCK_X - NAME_X, 1}};
    describe_enemy_glyph(&sheet, board->content, send->enemy, send->trait);
    sheet_put(&sheet, pen, " %2d ", send->count);
    sheet_field(&sheet, pen, send->label.name, 0, NAME_COLUMNS);
    sheet.column = FIGURES_X - NAME_X;
    sheet_put(&sheet, pen, "%5s", display_resource(GOLD, send->cost_gold).text);
    sheet_put(&sheet, INK(send->income_gold >= 0 ? COLOUR_GREEN : COLOUR_CORAL), "%8s",
              income_text(send->income_gold).text);
    if (board->state.versus.pulse < send->from_pulse) {
        canvas_printf(canvas, at.x + STOCK_X, at.y, pen, "in %s",
                      pulse_clock(board, send->from_pulse - board->state.versus.pulse - 1).text);
    } else {
        canvas_printf(canvas, at.x + STOCK_X, at.y, pen, "%d of %d",
                      board->state.versus.stock[index], send->stock);
    }
    int32_t held = view->status->scores.held_sends[index];
    if (held > 0) {
        canvas_printf(canvas, at.x + HELD_X, at.y, INK(COLOUR_MINT), "%4d", held);
    }
}

static void draw_effect_or_refusal(const struct game_screen *game, int32_t index,
                                   struct canvas *canvas, struct point at)
{
    const struct board *board = game_screen_board(game);
    const struct send *send = &board->content->sends[index];
    struct command command = sends_command(board->content, index);
    enum refusal refusal = game_screen_check(game, &command);
    struct pen pen = INK(refusal == REFUSAL_NONE ? COLOUR_MINT : COLOUR_CORAL);
    int32_t income_gold = board->state.versus.income_gold;
    if (refusal == REFUSAL_NONE) {
        canvas_printf(canvas, at.x, at.y, pen, "Income $%d -> $%d a pulse. They land in %s.",
                      income_gold, int_max(0, int_add(income_gold, send->income_gold)),
                      pulse_clock(board, 1).text);
    } else if (refusal == REFUSAL_TOO_POOR) {
        canvas_printf(canvas, at.x, at.y, pen, "You are $%d short.",
                      send->cost_gold - game_screen_purse(game)->amounts[GOLD]);
    } else if (refusal == REFUSAL_OUT_OF_STOCK) {
        canvas_printf(
            canvas, at.x, at.y, pen, "Out of stock; one comes back every %s.",
            display_clock(send->restock_pulses * board->content->rules.versus.pulse_ticks).text);
    } else {
        canvas_printf(canvas, at.x, at.y, pen, "On sale from pulse %d.", send->from_pulse);
    }
}

void sends_draw_window(const struct match_view *view, const struct game_screen *game,
                       struct list *sends, struct canvas *canvas, struct box page)
{
    const struct board *board = game_screen_board(game);
    char title[LINE_BYTES];
    text_format(title, sizeof title, "SEND TO %s",
                match_view_name(view, view->status->scores.target));
    struct box window = box_centred(page, WINDOW_COLUMNS, sends->count + WINDOW_EXTRA_ROWS);
    struct box inside = box_inside(window);
    struct pen heading = BOLD(COLOUR_GOLD);
    canvas_window(canvas, window, INK(COLOUR_SILVER), title);
    canvas_printf(canvas, inside.x + NAME_X, inside.y, heading, "You have $%d",
                  game_screen_purse(game)->amounts[GOLD]);
    canvas_text(canvas, inside.x + FIGURES_X, inside.y, heading, "PRICE  INCOME  STOCK     BOUGHT");

    struct box rows = {inside.x, inside.y + 1, inside.width, window.height - WINDOW_EXTRA_ROWS};
    list_place(sends, canvas, rows);
    for (int32_t row = 0; row < rows.height; row++) {
        draw_row(view, game, sends->top + row, canvas, (struct point){rows.x, rows.y + row});
    }
    int32_t y = rows.y + rows.height + 1;
    if (sends->count > 0) {
        canvas_put(canvas, rows.x, rows.y + sends->selected - sends->top, '>', heading);
        canvas_text_cut(canvas, rows.x, y, rows.width, INK(COLOUR_SILVER),
                        board->content->sends[sends->selected].label.about);
        draw_effect_or_refusal(game, sends->selected, canvas, (struct point){rows.x, y + 1});
    }
    const struct key_hint hints[] = {{LIST_CHOOSE, "or a number sends"}, {LIST_BACK, "close"}};
    keymap_draw_hints(&list_keymap, view->settings, canvas, (struct point){rows.x, y + 2}, hints,
                      COUNT_OF(hints));
}

static void draw_neighbour(const struct match_view *view, const char *word, int32_t seat,
                           struct canvas *canvas, struct point at)
{
    int32_t x = canvas_printf(canvas, at.x, at.y, INK(COLOUR_SILVER), "%-5s", word);
    if (seat != NONE) {
        canvas_text_cut(canvas, x, at.y, NEIGHBOUR_COLUMNS, BOLD(match_view_seat_colour(seat)),
                        match_view_name(view, seat));
        canvas_printf(canvas, x + NEIGHBOUR_COLUMNS, at.y, INK(COLOUR_SILVER), "%3d",
                      view->status->scores.seats[seat].lives);
    }
}

/* A row for each of the dearest few kinds that are on their way, and a count of the rest. */
static void draw_announced(const struct board *board, struct sheet *sheet)
{
    const struct versus *versus = &board->state.versus;
    int32_t counts[MAX_SENDS] = {0};
    for (int32_t i = 0; i < versus->announced_count; i++) {
        counts[versus->announced[i].send]++;
    }
    bool is_quiet = versus->announced_count == 0;
    sheet_line(sheet, is_quiet ? FAINT : BOLD(COLOUR_RED), "%s",
               is_quiet ? "nothing sent at you" : "COMING at you");
    int32_t kinds = 0;
    int32_t others = 0;
    for (int32_t index = board->content->counts[SECTION_SENDS] - 1; index >= 0; index--) {
        const struct send *send = &board->content->sends[index];
        struct wave_group group = {send->enemy, send->trait, .count = counts[index] * send->count};
        if (group.count > 0 && kinds++ < ANNOUNCED_KINDS) {
            describe_enemy_group(sheet, board->content, &group);
        } else {
            others += group.count;
        }
    }
    if (others > 0) {
        sheet_line(sheet, FAINT, "and %d more", others);
    }
}

int32_t sends_draw_panel(const struct match_view *view, const struct board *board,
                         struct canvas *canvas, struct box box)
{
    const struct versus_rules *rules = &board->content->rules.versus;
    int32_t next = board->state.versus.pulse + 1;
    const char *word = next >= rules->siege_from_pulse      ? "SIEGE"
                       : next >= rules->pressure_from_pulse ? "SURGE"
                                                            : "PULSE";
    struct pen heading = BOLD(next >= rules->pressure_from_pulse ? COLOUR_RED : COLOUR_GOLD);
    int32_t x =
        canvas_printf(canvas, box.x, box.y, heading, "%s %s", word, pulse_clock(board, 0).text);
    canvas_printf(canvas, x + 1, box.y, INK(COLOUR_GREEN), "%7s",
                  income_text(board->state.versus.income_gold).text);
    draw_neighbour(view, "to", view->status->scores.target, canvas,
                   (struct point){box.x, box.y + 1});
    draw_neighbour(view, "from", view->status->scores.attacker, canvas,
                   (struct point){box.x, box.y + 2});
    struct sheet sheet = {.canvas = canvas, .box = box, .row = 3};
    draw_announced(board, &sheet);
    return sheet.row;
}
