#include "view/game/party/panel.h"

#include <string.h>

#include "base/integer.h"
#include "core/coop/captains.h"
#include "core/coop/party.h"
#include "core/drafts/drafts.h"
#include "view/common/seat_colour.h"

enum {
    GOLD_COLUMNS = 6,
    WORD_COLUMNS = 6,
    COMMANDER_COLUMNS = 10,
    PAIRED_NAME_COLUMNS = 3,
};

/* What a friend most needs to know about a seat, in a word and in one character. */
struct seat_state {
    char word[WORD_COLUMNS]; /* empty if there is nothing */
    char mark;
    enum colour ink;
};

static struct seat_state state_of(const struct game_screen *screen, int32_t seat)
{
    const struct board *board = screen_board(screen);
    const struct member *member = board_member(board, seat);
    const struct client_status *status = screen->overrides.status;
    if (presence_is_absence(member->presence)) {
        return (struct seat_state){"away", '-', COLOUR_ORANGE};
    }
    if (status != NULL && (status->waits.stalled >> seat & 1)) {
        return (struct seat_state){"lags", '?', COLOUR_ORANGE};
    }
    if (member->captain.is_down) {
        return (struct seat_state){"DOWN", '!', COLOUR_RED};
    }
    if (drafts_await(board, seat)) {
        struct seat_state state = {"draft", '*', COLOUR_GOLD};
        if (screen_is_own_seat(screen, seat) && drafts_turn_ticks_left(board) > 0) {
            text_format(state.word, sizeof state.word, "*%ds",
                        display_seconds_left(drafts_turn_ticks_left(board)));
        }
        return state;
    }
    if (status != NULL && (status->waits.pause_votes >> seat & 1)) {
        return status->waits.is_paused ? (struct seat_state){"play", '=', COLOUR_SKY}
                                       : (struct seat_state){"pause", '=', COLOUR_SKY};
    }
    if (member->has_voted && (party_voters(board) >> seat & 1)) {
        return (struct seat_state){"voted", '+', COLOUR_MINT};
    }
    return (struct seat_state){"", ' ', COLOUR_DEFAULT};
}

static struct pen name_pen(const struct game_screen *screen, int32_t seat)
{
    return PEN(seat_colour(seat).ink, 0, seat == screen->seat ? PEN_BOLD | PEN_UNDERLINE : 0);
}

static void put_number(const struct game_screen *screen, struct sheet *sheet, int32_t seat)
{
    sheet_put(sheet,
              seat == screen->seat ? PEN(COLOUR_WHITE, COLOUR_BLACK, PEN_REVERSE | PEN_BOLD)
                                   : BOLD(seat_colour(seat).ink),
              "%d", seat + 1);
}

static void put_name(const struct game_screen *screen, struct sheet *sheet, int32_t seat,
                     int32_t columns)
{
    int32_t end = sheet->column + columns;
    sheet_field(sheet, name_pen(screen, seat), screen_seat_name(screen, seat).text, 0, columns);
    sheet->column = end;
}

static struct display_text gold_of(const struct game_screen *screen, int32_t seat)
{
    struct display_text gold;
    text_format(gold.text, sizeof gold.text, "$%s",
                display_amount(board_purse(screen_board(screen), seat)->amounts[GOLD]).text);
    return gold;
}

static const char *commander_of(const struct board *board, int32_t seat)
{
    int32_t commander = board_commander(board, seat);
    return commander != NONE ? board->content->commanders[commander].label.name : "";
}

/* "1 ann    voted $120". A state shortens the name; in a wide panel it replaces the commander. */
static void draw_row(const struct game_screen *screen, struct sheet *sheet, int32_t seat,
                     bool has_state)
{
    struct seat_state state = state_of(screen, seat);
    struct display_text gold = gold_of(screen, seat);
    bool is_wide = sheet->box.width >= 2 * COMMANDER_COLUMNS + GOLD_COLUMNS;
    const char *word = has_state && state.word[0] != '\0' ? state.word : NULL;
    int32_t word_columns = is_wide ? COMMANDER_COLUMNS : word != NULL ? WORD_COLUMNS : 0;
    int32_t gold_columns = int_max(GOLD_COLUMNS - 1, (int32_t)strlen(gold.text) + 1);
    put_number(screen, sheet, seat);
    sheet->column++;
    put_name(screen, sheet, seat, sheet->box.width - 2 - word_columns - gold_columns);
    sheet->column += word_columns > 0;
    if (word != NULL) {
        sheet_put(sheet, BOLD(state.ink), "%s", word);
    } else if (is_wide) {
        sheet_field(sheet, FAINT, commander_of(screen_board(screen), seat), 0, word_columns - 1);
    }
    sheet_right(sheet, INK(COLOUR_GOLD), "%s", gold.text);
}

static void draw_two_rows(const struct game_screen *screen, struct sheet *sheet, int32_t seat)
{
    struct seat_state state = state_of(screen, seat);
    draw_row(screen, sheet, seat, false);
    sheet->column = 2;
    sheet_field(sheet, FAINT, commander_of(screen_board(screen), seat), 0, COMMANDER_COLUMNS);
    sheet_right(sheet, BOLD(state.ink), "%s", state.word);
}

/* "1ann $120", or with a state "1ann DOWN". */
static void draw_half_row(const struct game_screen *screen, struct sheet *sheet, int32_t seat)
{
    struct seat_state state = state_of(screen, seat);
    struct sheet half = sheet_indented(sheet, seat % 2 * (sheet->box.width / 2 + 1));
    half.box.width = sheet->box.width / 2;
    put_number(screen, &half, seat);
    put_name(screen, &half, seat, PAIRED_NAME_COLUMNS);
    struct display_text gold = gold_of(screen, seat);
    const char *words = state.word[0] != '\0' ? state.word : gold.text;
    half.column = int_max(half.column, half.box.width - (int32_t)strlen(words));
    sheet_put(&half, state.word[0] != '\0' ? BOLD(state.ink) : INK(COLOUR_GOLD), "%s", words);
    if (seat % 2 == 1 || seat == board_party_size(screen_board(screen)) - 1) {
        sheet_end(sheet);
    }
}

/* "1 2+3!4 " */
static void draw_mark(const struct game_screen *screen, struct sheet *sheet, int32_t seat)
{
    struct seat_state state = state_of(screen, seat);
    int32_t count = board_party_size(screen_board(screen));
    sheet->column = seat * int_min(sheet->box.width / count, 4);
    put_number(screen, sheet, seat);
    sheet_put(sheet, BOLD(state.ink), "%c", state.mark);
    if (seat == count - 1) {
        sheet_end(sheet);
    }
}

void party_panel_draw(const struct game_screen *screen, struct sheet *sheet, int32_t most_rows)
{
    int32_t count = board_party_size(screen_board(screen));
    bool has_commanders = screen_board(screen)->ruleset.commander != NONE;
    for (int32_t seat = 0; seat < count; seat++) {
        if (most_rows >= 2 * count && has_commanders) {
            draw_two_rows(screen, sheet, seat);
        } else if (most_rows >= count) {
            draw_row(screen, sheet, seat, true);
        } else if (2 * most_rows >= count) {
            draw_half_row(screen, sheet, seat);
        } else {
            draw_mark(screen, sheet, seat);
        }
    }
}

static void draw_captain(const struct game_screen *screen, struct sheet *sheet, int32_t seat)
{
    const struct board *board = screen_board(screen);
    const struct captain_rules *rules = &board->content->rules.coop.captain;
    struct captain_look look = screen_captain_look(screen, seat);
    sheet_sprite(sheet, sprite_of_captain(&look));
    sheet->column++;
    sheet_line(sheet, BOLD(seat_colour(seat).ink), "%s",
               look.is_own ? "Your captain" : screen_seat_name(screen, seat).text);
    if (look.is_down) {
        sheet_paragraph(sheet, PLAIN, "Down, until another captain is beside it.");
        return;
    }
    int32_t count = 0;
    for (int32_t i = 0; i < board->towers.count; i++) {
        count +=
            within_tenths(board_member(board, seat)->captain.at,
                          board->buildings[board->towers.items[i].slot].at, rules->reach_tenths);
    }
    sheet_flow(sheet, PLAIN, "+%d%% damage for the towers in reach: ", rules->damage_pct);
    sheet_line(sheet, BOLD(COLOUR_CYAN), "%d", count);
}

static void draw_chest(const struct board *board, struct sheet *sheet, const struct chest *chest)
{
    sheet_sprite(sheet, sprite_of_chest());
    sheet_put(sheet, BOLD(COLOUR_GOLD), " Chest");
    sheet_right(sheet, PLAIN, "%ds", display_seconds_left(chest->until_tick - board->state.tick));
    sheet_flow(sheet, PLAIN, "%s for each player.",
               display_purse(chest_contents(board, chest)).text);
    sheet_end(sheet);
}

bool party_details_draw(const struct game_screen *screen, struct sheet *sheet)
{
    const struct board *board = screen_board(screen);
    const struct party *party = &board->state.party;
    for (int32_t i = 0; i < party->chest_count; i++) {
        if (point_equal(party->chests[i].at, screen->cursor.at)) {
            draw_chest(board, sheet, &party->chests[i]);
            return true;
        }
    }
    for (int32_t i = 0; board->ruleset.is_coop && i < board_party_size(board); i++) {
        int32_t seat = (screen->seat + i) % board_party_size(board);
        const struct captain *captain = &party->members[seat].captain;
        if (point_equal(captain->at, screen->cursor.at) &&
            point_equal(captain->at, captain->goal)) {
            draw_captain(screen, sheet, seat);
            return true;
        }
    }
    return false;
}

static void put_absences(struct sheet *sheet, const struct board *board, int32_t seat)
{
    const struct member *member = board_member(board, seat);
    if (member->presence == PRESENCE_BOT) {
        sheet_put(sheet, FAINT, "  a bot");
    } else if (member->absence_count > 0) {
        sheet_put(sheet, INK(COLOUR_ORANGE), "  away %s%s",
                  display_clock(party_absent_ticks(board, seat)).text,
                  member->presence == PRESENCE_STAND_IN ? ", stand-in" : "");
    }
}

void party_table_draw(const struct game_screen *screen, struct sheet *sheet)
{
    const struct board *board = screen_board(screen);
    if (!board->ruleset.is_coop) {
        return;
    }
    sheet_put(sheet, BOLD(COLOUR_GOLD), "%-*s", 3 + MAX_NAME_CHARACTERS + COMMANDER_COLUMNS + 1,
              "PARTY");
    sheet_line(sheet, FAINT, "%7s%7s%7s", "gold", "slain", "damage");
    for (int32_t seat = 0; seat < board_party_size(board); seat++) {
        const struct tally *tally = &board_member(board, seat)->tally;
        put_number(screen, sheet, seat);
        sheet->column++;
        put_name(screen, sheet, seat, MAX_NAME_CHARACTERS);
        sheet->column++;
        sheet_field(sheet, PLAIN, commander_of(board, seat), COMMANDER_COLUMNS + 1,
                    COMMANDER_COLUMNS + 1);
        sheet_put(sheet, INK(COLOUR_GOLD), "%7s", gold_of(screen, seat).text);
        sheet_put(sheet, PLAIN, "%7s%7s", display_amount(tally->kills).text,
                  display_amount(tally->damage).text);
        put_absences(sheet, board, seat);
        sheet_end(sheet);
    }
}
