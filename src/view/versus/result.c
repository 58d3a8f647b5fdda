#include "view/versus/result.h"

#include <string.h>

#include "base/integer.h"
#include "base/text.h"
#include "model/history.h"
#include "view/versus/rated.h"
#include "view/versus/standings.h"
#include "view/widgets/page.h"
#include "view/widgets/sheet.h"

enum {
    LETTER_ROWS = 5,
    LETTER_COLUMNS = 9,
    BANNER_MAX_SEATS = 8,
    CAPTAINS_X = 9,
    CAPTAINS_ROWS = 4,
    SPARE_ROWS = 3, /* that a tall terminal adds above the page, and below it */
    LINE_BYTES = 300,
};

struct result_headline {
    const char *banner;
    enum colour colour;
    char sentence[LINE_BYTES];
};

static const struct result_headline undecided = {"OVER", COLOUR_SILVER,
                                                 "The match was stopped before it was decided."};

/* A 5 x 5 bitmap font of the banners' letters alone. The highest bit of a row is leftmost. */
static void draw_letter(char letter, struct canvas *canvas, struct point at, enum colour colour)
{
    static const char letters[] = "ACDEFIORTVWY";
    static const uint8_t rows[][LETTER_ROWS] = {
        {14, 17, 31, 17, 17}, {15, 16, 16, 16, 15}, {30, 17, 17, 17, 30}, {31, 16, 30, 16, 31},
        {31, 16, 30, 16, 16}, {14, 4, 4, 4, 14},    {14, 17, 17, 17, 14}, {30, 17, 30, 18, 17},
        {31, 4, 4, 4, 4},     {17, 17, 17, 10, 4},  {17, 17, 21, 21, 10}, {17, 10, 4, 4, 4},
    };

    /* The outer dots are two columns wide, which makes the upright strokes bold. */
    static const uint8_t dot_of_column[] = {4, 4, 3, 2, 1, 0, 0};
    struct pen pen = canvas->colours > 0 ? PEN(colour, colour, 0) : INK(colour);
    for (int32_t y = 0; y < LETTER_ROWS; y++) {
        for (int32_t x = 0; x < COUNT_OF(dot_of_column); x++) {
            if (rows[strchr(letters, letter) - letters][y] >> dot_of_column[x] & 1) {
                canvas_put(canvas, at.x + x, at.y + y, '#', pen);
            }
        }
    }
}

static void write_defeat(const struct match_view *view, const struct board *board,
                         char sentence[LINE_BYTES])
{
    int32_t wave = board->state.waves.number;
    int32_t worst = NONE;
    int32_t most_lives = 0;
    for (int32_t kind = 0; view->history != NULL && kind < board->content->counts[SECTION_ENEMIES];
         kind++) {
        if (view->history->lives_lost[kind] > most_lives) {
            most_lives = view->history->lives_lost[kind];
            worst = kind;
        }
    }
    if (board_lives(board) > 0 && board->state.sealed) {
        text_format(sentence, LINE_BYTES, "The map was sealed in wave %d, which ends the game.",
                    wave);
    } else if (worst != NONE) {
        text_format(sentence, LINE_BYTES, "The party's base fell in wave %d. Worst enemy: %s (%s).",
                    wave, board->content->enemies[worst].label.name,
                    display_resource(LIVES, most_lives).text);
    } else {
        text_format(sentence, LINE_BYTES, "The party's base fell in wave %d.", wave);
    }
}

static struct result_headline write_party_headline(const struct match_view *view,
                                                   const struct board *board)
{
    struct result_headline headline = undecided;
    if (board == NULL) {
        return headline;
    }
    int32_t wave = board->state.waves.number;
    if (board->state.outcome == OUTCOME_WON) {
        headline = (struct result_headline){"VICTORY", COLOUR_GOLD, ""};
        text_format(headline.sentence, LINE_BYTES, "The party has beaten wave %d, with %s left.",
                    wave, display_resource(LIVES, board_lives(board)).text);
    } else if (board->state.outcome == OUTCOME_LOST) {
        headline = (struct result_headline){"DEFEAT", COLOUR_CORAL, ""};
        write_defeat(view, board, headline.sentence);
    } else {
        text_format(headline.sentence, LINE_BYTES, "The game was stopped in wave %d.", wave);
    }
    return headline;
}

/* "Ada", or "The Blue team". */
static struct display_text side_name(const struct match_view *view, int32_t seat)
{
    struct display_text name;
    bool has_teams = match_view_kind(view) == MATCH_TEAMS;
    text_format(name.text, sizeof name.text, has_teams ? "The %s team" : "%s",
                has_teams ? match_view_team_name(view, seat) : match_view_name(view, seat));
    return name;
}

static struct result_headline write_rivals_headline(const struct match_view *view)
{
    const struct client_status *status = view->status;
    const struct seat *seats = status->table.items;
    int32_t order[MAX_SEATS] = {0};
    standings_rank(view, order);
    int32_t first = order[0];
    if (standings_place(view, first) == 0) {
        return undecided;
    }
    if (standings_place(view, first) > 1) {
        return (struct result_headline){"OVER", COLOUR_SILVER, "Nobody wins, since all had quit."};
    }
    bool is_shared = false;
    for (int32_t seat = 0; seat < status->table.count; seat++) {
        is_shared |= standings_place(view, seat) == 1 && seats[seat].team != seats[first].team;
    }
    int32_t place = status->seat != NONE ? standings_place(view, status->seat) : 0;
    bool has_teams = match_view_kind(view) == MATCH_TEAMS;
    struct result_headline headline = {"OVER", COLOUR_SILVER, ""};
    if (is_shared && place <= 1) {
        return (struct result_headline){"DRAW", COLOUR_SKY, "The last bases fell together."};
    }
    if (place == 1) {
        headline = (struct result_headline){"VICTORY", COLOUR_GOLD, ""};
        text_copy(headline.sentence, LINE_BYTES,
                  has_teams ? "Your team wins the match." : "You win the match.");
    } else if (place > 1 && status->table.team_count > 2) {
        headline = (struct result_headline){"DEFEAT", COLOUR_CORAL, ""};
        text_format(headline.sentence, LINE_BYTES, "%s came %s of %d. %s %s.",
                    has_teams ? "Your team" : "You", match_view_ordinal(place).text,
                    status->table.team_count, side_name(view, first).text,
                    is_shared ? "shares first place" : "wins");
    } else {
        if (place > 1) {
            headline = (struct result_headline){"DEFEAT", COLOUR_CORAL, ""};
        }
        text_format(headline.sentence, LINE_BYTES, "%s wins the match.",
                    side_name(view, first).text);
    }
    return headline;
}

/* In a duel, says why the winner need not have had the last base standing. */
static void add_quitter(const struct match_view *view, char sentence[LINE_BYTES])
{
    const struct client_status *status = view->status;
    int32_t quitter = status->result.seats[0].has_quit ? 0 : 1;
    if (match_view_kind(view) == MATCH_RING && status->result.seat_count == 2 &&
        status->result.seats[quitter].has_quit && standings_place(view, 1 - quitter) == 1) {
        size_t length = strlen(sentence);
        text_format(sentence + length, LINE_BYTES - length, " %s had quit.",
                    match_view_name(view, quitter));
    }
}

/* Returns the row under it. */
static int32_t draw_headline(const struct match_view *view, const struct board *board,
                             struct canvas *canvas, struct box area)
{
    struct result_headline headline = match_view_kind(view) == MATCH_COOP
                                          ? write_party_headline(view, board)
                                          : write_rivals_headline(view);
    int32_t count = view->status->table.count;
    int32_t seat = view->status->seat;
    add_quitter(view, headline.sentence);
    if (seat != NONE && view->status->result.seats[seat].has_quit) {
        headline = (struct result_headline){
            "OVER", COLOUR_SILVER,
            "A stand-in held your seat at the end, so you count as having quit."};
    }
    int32_t y = area.y + (count <= BANNER_MAX_SEATS / 2 || area.height > CANVAS_MIN_ROWS ? 2 : 1);
    if (count <= BANNER_MAX_SEATS) {
        int32_t length = (int32_t)strlen(headline.banner);
        int32_t x = area.x + (area.width - length * LETTER_COLUMNS) / 2 + 1;
        for (int32_t i = 0; i < length; i++) {
            draw_letter(headline.banner[i], canvas, (struct point){x + i * LETTER_COLUMNS, y},
                        headline.colour);
        }
        y += LETTER_ROWS + 1;
    }
    int32_t x =
        canvas_text_centred(canvas, area, y - area.y, BOLD(headline.colour), headline.sentence);
    canvas_set_cursor(canvas, x, y);
    return y + (count < MAX_SEATS && count != BANNER_MAX_SEATS ? 2 : 1);
}

/* A line such as "Revives  Ada 3, Bo 1", unless all have none. */
static void put_counts(const struct match_view *view, const char *title, const int32_t counts[],
                       struct sheet *sheet)
{
    bool has_any = false;
    for (int32_t seat = 0; seat < view->status->table.count; seat++) {
        if (counts[seat] > 0) {
            sheet_put(sheet, has_any ? FAINT : BOLD(COLOUR_GOLD), "%s", has_any ? ", " : title);
            sheet_phrase(sheet, INK(match_view_seat_colour(view, seat)), "%s %d",
                         match_view_name(view, seat), counts[seat]);
            has_any = true;
        }
    }
    if (has_any) {
        sheet_end(sheet);
    }
}

/* Returns the rows that it took. */
static int32_t draw_captains(const struct match_view *view, const struct board *board,
                             struct canvas *canvas, struct box box)
{
    int32_t revives[MAX_SEATS] = {0};
    int32_t chests[MAX_SEATS] = {0};
    for (int32_t seat = 0; seat < board_party_size(board); seat++) {
        revives[seat] = board_member(board, seat)->revive_count;
        chests[seat] = board_member(board, seat)->chest_count;
    }
    struct sheet sheet = {.canvas = canvas, .box = box};
    put_counts(view, "REVIVES  ", revives, &sheet);
    put_counts(view, "CHESTS   ", chests, &sheet);
    return int_min(sheet.row, box.height);
}

static void put_rematch(const struct match_view *view, struct sheet *sheet)
{
    const struct client_status *status = view->status;
    uint32_t askers = 0;
    for (int32_t seat = 0; seat < status->lobby.seat_count; seat++) {
        const struct lobby_seat *asked = &status->lobby.seats[seat];
        askers |= (uint32_t)(asked->controller == CONTROLLER_PLAYER && asked->ready) << seat;
    }
    struct pen pen = BOLD(COLOUR_MINT);
    bool is_room = status->room.name[0] != '\0';
    if (status->rematch == REMATCH_NONE) {
        sheet_put(sheet, INK(COLOUR_ORANGE), "%s, so there is no rematch or chat.",
                  is_room ? "The room closed or the server stopped" : "The host has closed");
    } else if (status->rematch == REMATCH_OPEN) {
        sheet_put(sheet, pen, "The next lobby is open.");
    } else if (askers != 0) {
        sheet_put(sheet, pen, "For a rematch: %s. ", match_view_names(view, askers).text);
    }
    if (status->rematch == REMATCH_NONE || status->rematch == REMATCH_OPEN) {
        return;
    }
    if (status->waits.countdown == COUNTDOWN_REMATCH) {
        sheet_put(sheet, INK(COLOUR_MINT), "The next lobby opens in %d s.",
                  status->waits.seconds_left);
    } else if (status->waits.countdown == COUNTDOWN_CLOSE && askers == 0) {
        sheet_put(sheet, FAINT, "Unless someone asks for a rematch, the %s closes in %s.",
                  is_room ? "room" : "host",
                  display_clock(status->waits.seconds_left * TICKS_PER_SECOND).text);
    }
}

static void draw_hints(const struct match_view *view, bool wants_rematch, struct canvas *canvas,
                       struct point at)
{
    const struct client_status *status = view->status;
    const struct key_hint hints[] = {{VERSUS_REMATCH, wants_rematch ? "no rematch"
                                                      : status->rematch == REMATCH_OPEN
                                                          ? "enter it"
                                                          : "rematch"},
                                     {VERSUS_CHAT, "chat"}};
    at.x = keymap_draw_hints(&versus_keymap, view->settings, canvas, at, hints,
                             status->rematch != REMATCH_NONE ? COUNT_OF(hints) : 0);
    keymap_draw_hints(&list_keymap, view->settings, canvas, at,
                      &(struct key_hint){LIST_BACK, "leave"}, 1);
}

void result_draw(const struct match_view *view, const struct board *board, bool wants_rematch,
                 struct canvas *canvas)
{
    struct box area = page_area(canvas);
    int32_t spare_rows = int_min(area.y, SPARE_ROWS);
    area.y -= spare_rows;
    area.height += 2 * spare_rows;
    page_draw_bar(canvas, area, "RESULT", display_clock(view->status->tick).text);
    int32_t y = draw_headline(view, board, canvas, area);
    if (view->status->scores.seat_count > 0 || board != NULL) {
        standings_draw_final(view, board, canvas, (struct point){area.x, y});
        y += 1 + view->status->table.count;
    }
    if (board != NULL) {
        y += draw_captains(
            view, board, canvas,
            (struct box){area.x + CAPTAINS_X, y, area.width - CAPTAINS_X - 1, CAPTAINS_ROWS});
    }
    int32_t rating_y = y + (view->status->table.count < BANNER_MAX_SEATS);
    if (rated_put(view, &(struct sheet){
                            .canvas = canvas,
                            .box = {area.x + CAPTAINS_X, rating_y, area.width - CAPTAINS_X, 1}})) {
        y = rating_y + 1;
    }

    /* From the foot upwards: the hints, the rematch, the replay, and chat in what is left. */
    struct box row = {area.x + 2, area.y + area.height - 1, area.width - 3, 1};
    draw_hints(view, wants_rematch, canvas, (struct point){row.x, row.y});
    row.y--;
    put_rematch(view, &(struct sheet){.canvas = canvas, .box = row});
    if (view->replay_news != NULL) {
        row.height = 0;
        row.height = canvas_paragraph(canvas, row, FAINT, view->replay_news);
        row.y -= row.height;
        canvas_fill(canvas, row, ' ', PLAIN);
        canvas_paragraph(canvas, row, FAINT, view->replay_news);
    }
    int32_t gap = row.y - y > 4;
    match_view_draw_chat(view, canvas,
                         (struct box){row.x, y + gap, row.width, row.y - y - 2 * gap});
}
