#include "view/versus/standings.h"

#include <string.h>

#include "base/integer.h"
#include "base/text.h"
#include "core/build/construction.h"
#include "view/widgets/sheet.h"

enum {
    TABLE_COLUMNS = 76,
    FINAL_COLUMNS = 80,
    GUTTER_X = 2,
    NAME_X = 9,
    PLACED_NAME_X = 12, /* after a team's place and name */
    NAME_COLUMNS = 17,
    LIVES_BAR_COLUMNS = 7,
    COMMANDER_COLUMNS = 12,
};

static struct pen name_pen(const struct match_view *view, int32_t seat)
{
    bool is_live = view->status->connection != CONNECTION_FINISHED;
    if (is_live && view->status->scores.seats[seat].fell_tick > 0) {
        return INK(COLOUR_GREY);
    }
    return BOLD(match_view_seat_colour(view, seat));
}

static int32_t full_lives(const struct match_view *view)
{
    int32_t given = view->setup->start.amounts[LIVES];
    return int_max(1, given != NONE
                          ? given
                          : view->content->rules.modes[view->setup->mode].start.amounts[LIVES]);
}

static enum colour lives_colour(const struct match_view *view, int32_t lives)
{
    int32_t full = full_lives(view);
    return lives > full / 2 ? COLOUR_GREEN : lives > full / 4 ? COLOUR_YELLOW : COLOUR_RED;
}

int32_t standings_place(const struct match_view *view, int32_t seat)
{
    /* One who has quit is placed lower than the team. */
    const struct client_status *status = view->status;
    int32_t best = INT32_MAX;
    for (int32_t other = 0; other < status->table.count; other++) {
        if (status->table.items[other].team == status->table.items[seat].team) {
            best = int_min(best, status->scores.seats[other].place);
        }
    }
    return best;
}

void standings_rank(const struct match_view *view, int32_t order[MAX_SEATS])
{
    /* An insertion sort, because ties must keep their order and qsort is not stable. */
    for (int32_t position = 0; position < view->status->table.count; position++) {
        int32_t seat = match_view_seat_at(view, position);
        int32_t row = position;
        for (; row > 0 && standings_place(view, seat) < standings_place(view, order[row - 1]);
             row--) {
            order[row] = order[row - 1];
        }
        order[row] = seat;
    }
}

static void put_panel_row(const struct match_view *view, int32_t seat, bool is_watched,
                          struct sheet *sheet)
{
    const struct seat_score *score = &view->status->scores.seats[seat];
    struct display_text figure = display_amount(score->lives);
    if (score->fell_tick > 0) {
        figure = score->place > 0 ? match_view_ordinal(score->place) : (struct display_text){"out"};
    }
    if (is_watched) {
        sheet_character(sheet, BOLD(COLOUR_GOLD), '>');
    } else if (score->fell_tick == 0 && match_view_absence(view, seat) != NULL) {
        sheet_character(sheet, BOLD(COLOUR_ORANGE), '!');
    } else {
        sheet_character(sheet, INK(COLOUR_MINT), match_view_is_friend(view, seat) ? '+' : ' ');
    }
    int32_t room = sheet->box.width - sheet->column - (int32_t)strlen(figure.text);
    sheet_field(sheet, name_pen(view, seat), match_view_name(view, seat), room, room - 1);
    sheet_line(sheet, score->fell_tick > 0 ? FAINT : INK(lives_colour(view, score->lives)), "%s",
               figure.text);
}

int32_t standings_draw_panel(const struct match_view *view, int32_t watched, struct canvas *canvas,
                             struct box box)
{
    const struct seat_table *table = &view->status->table;
    struct sheet sheet = {.canvas = canvas, .box = box};
    bool names_teams =
        match_view_kind(view) == MATCH_TEAMS && table->count + table->team_count <= box.height;
    if (!names_teams) {
        sheet_put(&sheet, BOLD(COLOUR_GOLD), "PLAYERS");
        sheet_right(&sheet, BOLD(COLOUR_GOLD), "LIVES");
    }
    for (int32_t position = 0; position < table->count; position++) {
        int32_t seat = match_view_seat_at(view, position);
        if (names_teams && position % match_view_group_size(view) == 0) {
            struct pen pen = PEN(match_view_seat_colour(view, seat), 0, PEN_REVERSE);
            sheet_line(&sheet, pen, " %-*sLIVES", box.width - 6, match_view_team_name(view, seat));
        }
        put_panel_row(view, seat, seat == watched, &sheet);
    }
    return sheet.row;
}

static void put_live_note(const struct match_view *view, int32_t seat, struct sheet *sheet)
{
    const struct client_status *status = view->status;
    const struct scoreboard *scores = &status->scores;
    const char *absence = match_view_absence(view, seat);
    bool is_coop = match_view_kind(view) == MATCH_COOP;
    if (seat == status->seat) {
        sheet_put(sheet, BOLD(COLOUR_WHITE), "you");
    } else if (absence != NULL) {
        sheet_put(sheet, INK(COLOUR_ORANGE), "%s", absence);
    } else if (!is_coop && seat == scores->target) {
        sheet_put(sheet, INK(COLOUR_MINT), seat == scores->attacker ? "your rival" : "your target");
    } else if (!is_coop && seat == scores->attacker) {
        sheet_put(sheet, INK(COLOUR_CORAL), "attacks you");
    } else if (!is_coop && match_view_is_friend(view, seat)) {
        sheet_put(sheet, INK(COLOUR_MINT), "teammate");
    } else if (status->lobby.seats[seat].controller == CONTROLLER_BOT) {
        sheet_put(sheet, FAINT, "bot");
    }
}

static void put_final_note(const struct match_view *view, int32_t seat, struct sheet *sheet)
{
    const struct client_status *status = view->status;
    const struct final_seat *final = &status->result.seats[seat];
    if (seat == status->seat) {
        sheet_put(sheet, BOLD(COLOUR_WHITE), "you ");
    }
    if (status->lobby.seats[seat].controller == CONTROLLER_BOT) {
        sheet_put(sheet, FAINT, "bot");
    } else if (final->has_quit) {
        sheet_put(sheet, BOLD(COLOUR_CORAL), "quit");
        sheet_put(sheet, INK(COLOUR_ORANGE), ", away %s",
                  display_clock(final->absences.ticks).text);
    } else if (final->absences.count > 1) {
        sheet_put(sheet, INK(COLOUR_ORANGE), "away %s (%dx)",
                  display_clock(final->absences.ticks).text, final->absences.count);
    } else if (final->absences.count == 1) {
        sheet_put(sheet, INK(COLOUR_ORANGE), "away %s", display_clock(final->absences.ticks).text);
    } else if (status->waits.away >> seat & 1) {
        sheet_put(sheet, FAINT, "has left");
    }
}

static bool has_standing_quitter(const struct match_view *view)
{
    const struct client_status *status = view->status;
    for (int32_t seat = 0; seat < status->result.seat_count; seat++) {
        if (status->result.seats[seat].has_quit && status->scores.seats[seat].fell_tick == 0) {
            return true;
        }
    }
    return false;
}

/* Enemies are left out of the final table, which needs the room for absences. */
static void put_board_figures(const struct match_view *view, int32_t seat, bool is_final,
                              struct sheet *sheet)
{
    const struct seat_score *score = &view->status->scores.seats[seat];
    struct pen pen = INK(COLOUR_GREY);

    /* A quitter's place does not follow from the lives, and a claim gives up a base that stands. */
    bool has_claimed =
        is_final && score->place == 1 && score->lives > 0 && has_standing_quitter(view);
    if (is_final && view->status->result.seats[seat].has_quit) {
        sheet_put(sheet, pen, "left early");
    } else if (score->fell_tick > 0 && !has_claimed) {
        sheet_put(sheet, pen, "fell %-5s", display_clock(score->fell_tick).text);
    } else {
        enum colour colour = lives_colour(view, score->lives);
        pen = INK(COLOUR_SILVER);
        sheet_bar(sheet, colour, LIVES_BAR_COLUMNS, int_min(score->lives, full_lives(view)),
                  full_lives(view));
        sheet_put(sheet, INK(colour), "%3d", score->lives);
    }
    if (!is_final) {
        sheet_put(sheet, pen, "%8d", score->enemies);
    }
    sheet_put(sheet, pen, "%7d%6d%6d  ", score->towers, score->route_steps, score->kills);
}

static void put_party_figures(const struct board *board, int32_t seat, struct sheet *sheet)
{
    const struct member *member = board_member(board, seat);
    double damage = 0;
    for (int32_t other = 0; other < board_party_size(board); other++) {
        damage += (double)board_member(board, other)->tally.damage;
    }
    struct pen pen = INK(COLOUR_SILVER);
    sheet_field(sheet, pen,
                member->commander != NONE ? board->content->commanders[member->commander].label.name
                                          : "",
                COMMANDER_COLUMNS, COMMANDER_COLUMNS);
    sheet_put(sheet, pen, "%5d", construction_count_towers(board, seat, NONE));
    sheet_put(sheet, pen, "%6s", display_amount(member->tally.kills).text);
    sheet_put(sheet, pen, "%7s", display_amount(member->tally.damage).text);
    sheet_put(sheet, FAINT, "%5.0f%% ",
              damage > 0 ? 100 * (double)member->tally.damage / damage : 0);
}

/* A team's first row has its name, and at the end its place. */
static void put_gutter(const struct match_view *view, int32_t seat, int32_t above, bool is_final,
                       struct sheet *sheet)
{
    const struct seat *seats = view->status->table.items;
    int32_t place = standings_place(view, seat);
    bool has_teams = match_view_kind(view) == MATCH_TEAMS;
    struct pen pen = PEN(match_view_seat_colour(view, seat), 0, PEN_REVERSE);
    if (match_view_kind(view) == MATCH_COOP) {
        sheet_put(sheet, PLAIN, "   ");
        sheet_put(sheet, pen, " %d ", seat + 1);
    } else if (has_teams && (above == NONE || seats[above].team != seats[seat].team)) {
        if (is_final) {
            sheet->column--;
            sheet_put(sheet, pen, "%-4s", place > 0 ? match_view_ordinal(place).text : "");
        }
        sheet_put(sheet, pen, "%-6s", match_view_team_name(view, seat));
    } else if (!has_teams && place > 0) {
        sheet_put(sheet, place == 1 ? BOLD(COLOUR_GOLD) : INK(COLOUR_SILVER), "%6s",
                  match_view_ordinal(place).text);
    }
}

static void draw_table(const struct match_view *view, const struct board *board,
                       const int32_t order[], struct canvas *canvas, struct point at)
{
    bool is_final = view->status->connection == CONNECTION_FINISHED;
    struct sheet sheet = {
        .canvas = canvas,
        .box = {at.x, at.y, is_final ? FINAL_COLUMNS : TABLE_COLUMNS, MAX_SEATS + 1}};
    int32_t name_x = is_final && match_view_kind(view) == MATCH_TEAMS ? PLACED_NAME_X : NAME_X;
    sheet.column = name_x;
    sheet_line(&sheet, BOLD(COLOUR_GOLD), "%-*s%s", NAME_COLUMNS, "PLAYER",
               board != NULL ? "COMMANDER  TOWERS KILLS DAMAGE SHARE"
               : is_final    ? "LIVES      TOWERS ROUTE KILLS"
                             : "LIVES      ENEMIES TOWERS ROUTE KILLS");
    for (int32_t row = 0; row < view->status->table.count; row++) {
        int32_t seat = order[row];
        sheet.column = GUTTER_X;
        put_gutter(view, seat, row > 0 ? order[row - 1] : NONE, is_final, &sheet);
        sheet.column = name_x;
        sheet_field(&sheet, name_pen(view, seat), match_view_name(view, seat), NAME_COLUMNS,
                    MAX_NAME_CHARACTERS);
        sheet.column = name_x + NAME_COLUMNS;
        if (board != NULL) {
            put_party_figures(board, seat, &sheet);
        } else {
            put_board_figures(view, seat, is_final, &sheet);
        }
        (is_final ? put_final_note : put_live_note)(view, seat, &sheet);
        sheet_end(&sheet);
    }
}

void standings_draw_window(const struct match_view *view, const struct board *board,
                           struct list *seats, struct canvas *canvas, struct box page)
{
    int32_t count = view->status->table.count;
    struct box window = box_centred(page, TABLE_COLUMNS + 4, count + 4);
    struct box inside = box_inside(window);
    int32_t order[MAX_SEATS] = {0};
    for (int32_t position = 0; position < count; position++) {
        order[position] = match_view_seat_at(view, position);
    }
    canvas_modal_window(canvas, window, INK(COLOUR_SILVER), "SCOREBOARD");
    draw_table(view, board, order, canvas, (struct point){inside.x, inside.y});
    const struct key_hint hints[] = {
        {LIST_BACK, "close"}, {LIST_DOWN, "next"}, {LIST_CHOOSE, "watch"}};
    bool can_watch = match_view_kind(view) != MATCH_COOP;
    if (can_watch) {
        list_place(seats, canvas, (struct box){inside.x, inside.y + 1, inside.width, count});
        canvas_put(canvas, inside.x, inside.y + 1 + seats->selected, '>', BOLD(COLOUR_GOLD));
    }
    keymap_draw_hints(&list_keymap, view->settings, canvas,
                      (struct point){inside.x, inside.y + 1 + count}, hints,
                      can_watch ? COUNT_OF(hints) : 1);
}

void standings_draw_final(const struct match_view *view, const struct board *board,
                          struct canvas *canvas, struct point at)
{
    int32_t order[MAX_SEATS] = {0};
    standings_rank(view, order);
    draw_table(view, board, order, canvas, at);
}
