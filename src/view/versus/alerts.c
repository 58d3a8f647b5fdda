#include "view/versus/alerts.h"

#include "base/integer.h"
#include "base/text.h"
#include "view/game/input/keys.h"

enum {
    CHAT_SHOWN_TICKS = 10 * TICKS_PER_SECOND,
    FRESH_CHAT_ROWS = 4,
    ALL_CHAT_ROWS = 8,
    CURSOR_CLEARANCE_ROWS = 5,
    LINE_BYTES = 400,
};

struct match_alerts match_alerts_new(void)
{
    return (struct match_alerts){.target = NONE};
}

/* A rival's words stay off the board, or they could be used to hide it. */
static bool is_shown_over_board(const struct match_view *view, const struct chat_line *line)
{
    bool is_of_party = match_view_kind(view) == MATCH_COOP && line->seat != NONE;
    return is_of_party || line->is_for_team;
}

void match_alerts_read_chat(struct match_alerts *alerts, const struct match_view *view,
                            struct game_screen *game)
{
    const struct chat *chat = &view->status->chat;
    for (; alerts->chat_total < chat->total; alerts->chat_total++) {
        int64_t age = chat->total - 1 - alerts->chat_total;
        int32_t *end_tick = &alerts->chat_end_ticks[alerts->chat_total % CHAT_KEPT_LINES];
        *end_tick = 0;
        if (game == NULL || age >= CHAT_KEPT_LINES) {
            continue;
        }
        const struct chat_line *line = chat_line_back(chat, (int32_t)age);
        if (is_shown_over_board(view, line)) {
            *end_tick = int_add(view->status->tick, CHAT_SHOWN_TICKS);
            continue;
        }
        char text[ROSTER_NAME_BYTES + CHAT_TEXT_BYTES + 2];
        text_format(text, sizeof text, "%s%s%s", line->name, line->name[0] != '\0' ? ": " : "",
                    line->text);
        game_screen_log(game, match_view_seat_colour(view, line->seat), text);
    }
}

void match_alerts_log_sends(struct match_alerts *alerts, const struct match_view *view,
                            struct game_screen *game)
{
    const struct scoreboard *scores = &view->status->scores;
    const struct board *board = game_screen_board(game);
    const struct versus *versus = &board->state.versus;
    char text[LINE_BYTES];
    if (scores->target != NONE && scores->target != alerts->target) {
        alerts->target = scores->target;
        text_format(text, sizeof text, "You now send to %s, and %s sends to you.",
                    match_view_name(view, scores->target), match_view_name(view, scores->attacker));
        game_screen_log(game, COLOUR_CYAN, text);
    }
    if (versus->announced_count > 0 && versus->pulse != alerts->pulse) {
        alerts->pulse = versus->pulse;
        const struct announced_send *last = &versus->announced[versus->announced_count - 1];
        text_format(text, sizeof text, "%s sends %s%s. They come with the next pulse.",
                    match_view_name(view, last->sender),
                    board->content->sends[last->send].label.name,
                    versus->announced[0].send != last->send ? " and more" : "");
        game_screen_log(game, COLOUR_CORAL, text);
    }
}

/* Takes rows from the top of the board, or from its foot if the cursor is near the top. */
static struct box take_rows(const struct canvas *canvas, struct box *board, int32_t count,
                            bool prefers_top)
{
    struct box rows = *board;
    rows.height = int_clamp(count, 0, int_max(0, board->height));
    int32_t clearance = int_max(CURSOR_CLEARANCE_ROWS, rows.height + 1);
    bool is_near_top = canvas->cursor.y < board->y + clearance;
    bool is_near_foot = canvas->cursor.y >= board->y + board->height - clearance;
    bool is_on_board = box_contains(*board, canvas->cursor);
    board->height -= rows.height;
    if (prefers_top ? !(is_on_board && is_near_top) : is_on_board && is_near_foot) {
        board->y += rows.height;
    } else {
        rows.y += board->height;
    }
    return rows;
}

/* Centred if it fits on one row, and otherwise wrapped. */
static void draw_strip(struct canvas *canvas, struct box *board, enum colour paper,
                       const char *text)
{
    struct pen pen =
        canvas->colours > 0 ? PEN(COLOUR_WHITE, paper, PEN_BOLD) : PEN(0, 0, PEN_REVERSE);
    struct box words = {board->x + 1, 0, board->width - 2, 0};
    struct box strip = take_rows(canvas, board, canvas_paragraph(canvas, words, pen, text), true);
    canvas_fill(canvas, strip, ' ', pen);
    if (strip.height == 1) {
        canvas_text_centred(canvas, strip, 0, pen, text);
    } else {
        canvas_paragraph(canvas, (struct box){words.x, strip.y, words.width, strip.height}, pen,
                         text);
    }
}

static void write_votes(const struct match_view *view, char text[LINE_BYTES])
{
    const struct client_status *status = view->status;
    const struct waits *waits = &status->waits;
    int32_t count = 0;
    for (int32_t seat = 0; seat < status->lobby.seat_count; seat++) {
        count += (int32_t)(waits->pause_votes >> seat & 1);
    }
    struct display_text own = {""};
    if (status->seat != NONE) {
        text_format(own.text, sizeof own.text, " %s %s.",
                    keymap_label(&game_keymap, view->settings, GAME_PAUSE).text,
                    waits->pause_votes >> status->seat & 1 ? "withdraws"
                    : count > 0                            ? "agrees"
                                                           : "votes to play on");
    }
    if (count == 0) {
        text_format(text, LINE_BYTES, "PAUSED.%s", own.text);
        return;
    }
    text_format(text, LINE_BYTES, "%s%s vote%s to %s (%d of %d).%s",
                waits->is_paused ? "PAUSED. " : "", match_view_names(view, waits->pause_votes).text,
                count == 1 ? "s" : "", waits->is_paused ? "play on" : "pause", count,
                waits->votes_needed, own.text);
}

static uint32_t absent_seats(const struct lobby *lobby)
{
    uint32_t seats = 0;
    for (int32_t seat = 0; seat < lobby->seat_count; seat++) {
        seats |= (uint32_t)(lobby->seats[seat].controller == CONTROLLER_STAND_IN) << seat;
    }
    return seats;
}

/* False if the link is sound. */
static bool draw_own_link(const struct match_view *view, struct canvas *canvas, struct box *board)
{
    const struct client_status *status = view->status;
    char text[LINE_BYTES];
    text_format(text, sizeof text, "Nothing is coming from the %s. Waiting for it...",
                match_view_host_word(view));
    struct error advice;
    if (match_view_explain_ssh(view, &advice)) {
        draw_strip(canvas, board, COLOUR_DARK_RED, advice.text);
        return true;
    }
    if (status->connection == CONNECTION_RECONNECTING) {
        text_format(text, sizeof text, "The %s %s. Calling it again, for up to %s.",
                    match_view_host_word(view),
                    status->is_host_suspended ? "has stopped" : "is out of reach",
                    display_clock(status->retry_seconds * TICKS_PER_SECOND).text);
    } else if (!status->is_host_stalled) {
        return false;
    }
    draw_strip(canvas, board, COLOUR_DARK_RED, text);
    return true;
}

/* For the first of these seats to get one, rounded up. */
static int32_t seconds_to_stand_in(const struct client_status *status, uint32_t seats)
{
    int32_t due_tick = INT32_MAX;
    for (int32_t seat = 0; seat < status->lobby.seat_count; seat++) {
        if (seats >> seat & 1) {
            due_tick = int_min(due_tick, status->waits.stand_in_ticks[seat]);
        }
    }
    return due_tick > status->tick ? (due_tick - status->tick - 1) / TICKS_PER_SECOND + 1 : 0;
}

static void draw_absences(const struct match_view *view, int32_t watched, struct canvas *canvas,
                          struct box *board)
{
    const struct client_status *status = view->status;
    uint32_t concerns = 0;
    for (int32_t seat = 0; seat < status->lobby.seat_count; seat++) {
        bool matters = match_view_kind(view) == MATCH_COOP || match_view_is_friend(view, seat) ||
                       seat == watched || seat == status->scores.target ||
                       seat == status->scores.attacker;
        bool stands = status->scores.seats[seat].fell_tick == 0;
        concerns |= (uint32_t)(matters && stands && seat != status->seat) << seat;
    }
    uint32_t quitters = match_view_beaten_quitters(view);
    uint32_t away = status->waits.away & concerns;
    uint32_t stalled = status->waits.stalled & concerns & ~away;
    char text[LINE_BYTES];
    if (quitters != 0) {
        text_format(text, sizeof text, "%s %s quit. To claim the win: %s, then %s.",
                    match_view_names(view, quitters).text,
                    (quitters & (quitters - 1)) != 0 ? "have" : "has",
                    keymap_label(&game_keymap, view->settings, GAME_QUIT).text,
                    keymap_label(&versus_keymap, view->settings, VERSUS_CLAIM).text);
        draw_strip(canvas, board, COLOUR_DARK_BLUE, text);
    }
    if (away != 0) {
        text_format(text, sizeof text, "%s %s away. A stand-in starts in %d s.",
                    match_view_names(view, away).text, (away & (away - 1)) != 0 ? "are" : "is",
                    seconds_to_stand_in(status, away));
        draw_strip(canvas, board, COLOUR_DARK_BROWN, text);
    }
    if (stalled != 0) {
        text_format(text, sizeof text, "Nothing is coming from %s.",
                    match_view_names(view, stalled).text);
        draw_strip(canvas, board, COLOUR_DARK_BROWN, text);
    }
}

void match_alerts_draw_waits(const struct match_view *view, int32_t watched, struct canvas *canvas,
                             struct box *board)
{
    const struct client_status *status = view->status;
    const struct waits *waits = &status->waits;
    char text[LINE_BYTES];
    if (draw_own_link(view, canvas, board)) {
        return; /* all that is known of the others is out of date */
    }
    if (waits->countdown == COUNTDOWN_RESUME) {
        text_format(text, sizeof text,
                    "PAUSED. The %s has restarted, and waits %d s more for %s to return.",
                    match_view_host_word(view), waits->seconds_left,
                    match_view_names(view, absent_seats(&status->lobby)).text);
        draw_strip(canvas, board, COLOUR_DARK_VIOLET, text);
        return;
    }
    if (waits->countdown == COUNTDOWN_ABANDON) {
        text_format(text, sizeof text,
                    "PAUSED. All have left. The game ends in %d s, unless one returns.",
                    waits->seconds_left);
        draw_strip(canvas, board, COLOUR_DARK_VIOLET, text);
        return;
    }
    if (waits->is_paused || waits->pause_votes != 0) {
        write_votes(view, text);
        draw_strip(canvas, board, COLOUR_DARK_VIOLET, text);
    }
    draw_absences(view, watched, canvas, board);
}

void match_alerts_draw_chat(const struct match_alerts *alerts, const struct match_view *view,
                            bool shows_all, struct canvas *canvas, struct box board)
{
    const struct chat *chat = &view->status->chat;
    const struct chat_line *shown[CHAT_KEPT_LINES];
    int32_t heights[CHAT_KEPT_LINES];
    int32_t count = 0;
    int32_t rows = 0;
    const struct chat_line *line;
    for (int32_t age = 0; (line = chat_line_back(chat, age)) != NULL; age++) {
        int32_t end_tick = alerts->chat_end_ticks[(chat->total - 1 - age) % CHAT_KEPT_LINES];
        if (!shows_all && view->status->tick >= end_tick) {
            continue;
        }
        heights[count] =
            match_view_draw_chat_line(view, line, canvas, (struct box){.width = board.width - 2});
        if (count > 0 && rows + heights[count] > (shows_all ? ALL_CHAT_ROWS : FRESH_CHAT_ROWS)) {
            break;
        }
        rows += heights[count];
        shown[count++] = line;
    }
    struct box box = take_rows(canvas, &board, rows, false);
    int32_t bottom = box.y + box.height;
    for (int32_t i = 0; i < count && bottom > box.y; i++) {
        int32_t height = int_min(heights[i], bottom - box.y);
        bottom -= height;
        struct box blank = {box.x, bottom, box.width, height};
        if (!shows_all && board.height > 0) { /* no more of the board is hidden than need be */
            blank.width = int_min(box.width, match_view_chat_columns(shown[i], canvas) + 2);
        }
        canvas_fill(canvas, blank, ' ', INK(COLOUR_DEFAULT));
        match_view_draw_chat_line(view, shown[i], canvas,
                                  (struct box){box.x + 1, bottom, box.width - 2, height});
    }
}
