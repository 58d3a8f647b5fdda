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
    WORD_COLUMNS = 5,
    TALL_PANEL_ROWS = 30,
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

/*
 * "to   Ada   20". A name that does not fit after the word has a row of its own in a tall panel,
 * and in a low one follows a sign.
 */
static void put_player(const struct match_view *view, const char *word, uint32_t sign, int32_t seat,
                       struct sheet *sheet)
{
    const struct seat_score *score = &view->status->scores.seats[seat];
    const char *name = match_view_name(view, seat);
    struct display_text lives =
        score->fell_tick > 0 ? (struct display_text){"out"} : display_amount(score->lives);
    int32_t room = sheet->box.width - canvas_measure(sheet->canvas, lives.text);
    if (WORD_COLUMNS + canvas_measure(sheet->canvas, name) < room) {
        sheet_put(sheet, INK(COLOUR_SILVER), "%-*s", WORD_COLUMNS, word);
    } else if (sheet->box.height >= TALL_PANEL_ROWS) {
        sheet_line(sheet, INK(COLOUR_SILVER), "%s", word);
    } else {
        sheet_character(sheet, INK(COLOUR_SILVER), sign);
    }
    room -= sheet->column;
    sheet_field(sheet, BOLD(match_view_seat_colour(view, seat)), name, room, room - 1);
    sheet_line(sheet, INK(match_view_absence(view, seat) != NULL ? COLOUR_ORANGE : COLOUR_SILVER),
               "%s", lives.text);
}

/* All of them in a tall panel, and in a low one the teammate who stands with the fewest lives. */
static void put_teammates(const struct match_view *view, struct sheet *sheet)
{
    const struct seat_score *scores = view->status->scores.seats;
    int32_t weakest = NONE;
    for (int32_t seat = 0; seat < view->status->table.count; seat++) {
        if (!match_view_is_friend(view, seat)) {
            continue;
        }
        if (sheet->box.height >= TALL_PANEL_ROWS) {
            put_player(view, "team", '+', seat, sheet);
        } else if (scores[seat].fell_tick == 0 &&
                   (weakest == NONE || scores[seat].lives < scores[weakest].lives)) {
            weakest = seat;
        }
    }
    if (weakest != NONE) {
        put_player(view, "team", '+', weakest, sheet);
    }
}

/* "Blue 3   Yellow 2": how many bases stand, in this player's team and against it. */
static void put_bases(const struct match_view *view, struct sheet *sheet)
{
    const struct seat_table *table = &view->status->table;
    int32_t counts[MAX_SEATS] = {0};
    for (int32_t seat = 0; seat < table->count; seat++) {
        counts[table->items[seat].team] += view->status->scores.seats[seat].fell_tick == 0;
    }
    int32_t own = table->items[view->status->seat].team;
    sheet_put(sheet, BOLD(match_view_seat_colour(view, own)), "%s %d",
              match_view_team_name(view, own), counts[own]);
    if (table->team_count == 2) {
        sheet_right(sheet, BOLD(match_view_seat_colour(view, 1 - own)), "%s %d",
                    match_view_team_name(view, 1 - own), counts[1 - own]);
    } else {
        int32_t others = 0;
        for (int32_t team = 0; team < table->team_count; team++) {
            others += team != own ? counts[team] : 0;
        }
        sheet_right(sheet, INK(COLOUR_SILVER), "others %d", others);
    }
}

/* A row for each of the dearest few kinds that are on their way, and a count of the rest. */
static void draw_announced(const struct board *board, const char *victim, struct sheet *sheet)
{
    const struct versus *versus = &board->state.versus;
    int32_t counts[MAX_SENDS] = {0};
    for (int32_t i = 0; i < versus->announced_count; i++) {
        counts[versus->announced[i].send]++;
    }
    bool is_quiet = versus->announced_count == 0;
    sheet_line(sheet, is_quiet ? FAINT : BOLD(COLOUR_RED), "%s at %s",
               is_quiet ? "none sent" : "COMING", victim);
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

static void put_pulse(const struct board *board, struct sheet *sheet)
{
    const struct versus_rules *rules = &board->content->rules.versus;
    int32_t next = board->state.versus.pulse + 1;
    const char *word = next >= rules->siege_from_pulse      ? "SIEGE"
                       : next >= rules->pressure_from_pulse ? "SURGE"
                                                            : "PULSE";
    struct pen heading = BOLD(next >= rules->pressure_from_pulse ? COLOUR_RED : COLOUR_GOLD);
    sheet_put(sheet, heading, "%s %s", word, pulse_clock(board, 0).text);
    sheet_right(sheet, INK(COLOUR_GREEN), "%s", income_text(board->state.versus.income_gold).text);
}

int32_t sends_draw_panel(const struct match_view *view, const struct board *board,
                         struct canvas *canvas, struct box box)
{
    const struct scoreboard *scores = &view->status->scores;
    struct sheet sheet = {.canvas = canvas, .box = box};
    put_pulse(board, &sheet);
    if (match_view_kind(view) == MATCH_TEAMS) {
        put_bases(view, &sheet);
        put_teammates(view, &sheet);
    }
    if (scores->target != NONE && scores->attacker != NONE) {
        put_player(view, "to", '>', scores->target, &sheet);
        put_player(view, "from", '<', scores->attacker, &sheet);
    }
    draw_announced(board, "you", &sheet);
    return sheet.row;
}

int32_t sends_draw_friend_panel(const struct match_view *view, const struct board *board,
                                int32_t seat, struct canvas *canvas, struct box box)
{
    struct sheet sheet = {.canvas = canvas, .box = box};
    struct pen pen = PEN(match_view_seat_colour(view, seat), 0, PEN_REVERSE);
    sheet_put(&sheet, pen, " ");
    sheet_field(&sheet, pen, match_view_name(view, seat), box.width - 1, box.width - 1);
    sheet_end(&sheet);
    put_pulse(board, &sheet);
    put_bases(view, &sheet);
    draw_announced(board, "them", &sheet);
    return sheet.row;
}
