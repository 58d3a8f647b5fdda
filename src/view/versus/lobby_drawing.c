#include "view/versus/lobby_drawing.h"

#include "base/integer.h"
#include "base/text.h"
#include "view/common/map_thumbnail.h"
#include "view/guide/describe.h"
#include "view/versus/rated.h"
#include "view/widgets/page.h"

enum {
    TOP_ROW = 2,
    SEATS_COLUMNS = 37,
    NAME_X = 7,
    STATE_X = 25,
    RIGHT_X = 39,
    PICTURE_ROWS = 10,
    LEAST_CHAT_ROWS = 3,
    ROOMY_ROWS = 12, /* under the teams, from which the commander fits beside the map */
    INVITATION_ROW = 20,
    PROGRESS_COLUMNS = 30,
    LINE_BYTES = 400,
};

static void draw_back_hint(const struct match_view *view, struct canvas *canvas, struct point at)
{
    keymap_draw_hints(&list_keymap, view->settings, canvas, at,
                      &(struct key_hint){LIST_BACK, "leave"}, 1);
}

void lobby_draw_waiting(const struct match_view *view, struct canvas *canvas)
{
    const struct client_status *status = view->status;
    struct box area = page_area(canvas);
    char text[LINE_BYTES] = "Fetching the game...";
    bool shows_progress = status->connection == CONNECTION_LOADING && status->loaded_pct != NONE;
    if (status->connection == CONNECTION_CONNECTING) {
        text_format(text, sizeof text, "Calling the %s...", match_view_host_word(view));
    } else if (status->connection == CONNECTION_RECONNECTING) {
        text_format(text, sizeof text, "Calling the %s again, for up to %d s...",
                    match_view_host_word(view), status->retry_seconds);
    } else if (status->is_host_stalled) {
        text_format(text, sizeof text, "Nothing is coming from the %s...",
                    match_view_host_word(view));
    } else if (shows_progress) {
        text_format(text, sizeof text, "Fetching the game: %d%%", status->loaded_pct);
    }
    page_draw_bar(canvas, area, "MULTIPLAYER", view->address != NULL ? view->address : "");
    int32_t row = area.height / 2 - 1;
    int32_t x = canvas_text_centred(canvas, area, row, INK(COLOUR_MINT), text);
    canvas_set_cursor(canvas, x, area.y + row);
    struct error advice;
    if (match_view_explain_ssh(view, &advice)) {
        canvas_paragraph(canvas,
                         (struct box){area.x + 2, area.y + row + 2, area.width - 4, row - 2},
                         INK(COLOUR_CORAL), advice.text);
    }
    if (shows_progress) {
        struct sheet bar = {.canvas = canvas, .box = box_centred(area, PROGRESS_COLUMNS, 1)};
        bar.box.y = area.y + row + 2;
        sheet_bar(&bar, COLOUR_MINT, PROGRESS_COLUMNS, status->loaded_pct, 100);
    }
    draw_back_hint(view, canvas, (struct point){area.x + 2, area.y + area.height - 1});
}

static void draw_seat(const struct match_view *view, int32_t seat, struct canvas *canvas,
                      struct point at)
{
    const struct client_status *status = view->status;
    const struct lobby_seat *shown = &status->lobby.seats[seat];
    enum colour colour = match_view_seat_colour(view, seat);
    if (match_view_kind(view) == MATCH_COOP) {
        canvas_printf(canvas, at.x + NAME_X - 1, at.y, PEN(colour, 0, PEN_REVERSE), " %d ",
                      seat + 1);
    }
    int32_t name_x = at.x + NAME_X + (match_view_kind(view) == MATCH_COOP ? 3 : 0);
    if (shown->controller == CONTROLLER_NONE) {
        canvas_text(canvas, at.x + 2, at.y, INK(COLOUR_GREY), "[ ]");
        canvas_text(canvas, name_x, at.y, INK(COLOUR_GREY), "open seat");
        return;
    }
    struct pen mark = BOLD(shown->ready ? COLOUR_GREEN : COLOUR_SILVER);
    canvas_text(canvas, at.x + 2, at.y, mark, shown->ready ? "[x]" : "[ ]");
    canvas_text_cut(canvas, name_x, at.y, STATE_X - NAME_X - 1, BOLD(colour), shown->name);
    const char *absence = match_view_absence(view, seat);
    bool leads = seat == status->lobby.leader;
    int32_t x = name_x + STATE_X - NAME_X;
    if (shown->controller == CONTROLLER_BOT) {
        canvas_text(canvas, x, at.y, INK(COLOUR_GREY), "bot");
    } else if (absence != NULL) {
        canvas_text(canvas, x, at.y, INK(COLOUR_ORANGE), absence);
    } else if (seat == status->seat) {
        canvas_text(canvas, x, at.y, INK(mark.ink), leads ? "you, leader" : "you");
    } else if (leads) {
        canvas_text(canvas, x, at.y, INK(mark.ink), "leader");
    }
}

static void draw_heading(const struct match_view *view, int32_t seat, struct canvas *canvas,
                         struct point at)
{
    if (match_view_kind(view) == MATCH_TEAMS) {
        struct pen pen = PEN(match_view_seat_colour(view, seat), 0, PEN_REVERSE);
        canvas_fill(canvas, (struct box){at.x + 2, at.y, SEATS_COLUMNS - 3, 1}, ' ', pen);
        canvas_printf(canvas, at.x + 3, at.y, pen, "%s team", match_view_team_name(view, seat));
    } else {
        canvas_printf(canvas, at.x + 2, at.y, BOLD(COLOUR_GOLD),
                      match_view_kind(view) == MATCH_COOP ? "A PARTY OF %d" : "%d SEATS",
                      view->status->table.count);
    }
}

/* Teams stand two abreast. Returns the row under the last seat. */
static int32_t draw_seats(struct lobby_page *page, const struct match_view *view,
                          struct canvas *canvas)
{
    struct box area = page_area(canvas);
    int32_t size = match_view_group_size(view);
    int32_t bottom = area.y + TOP_ROW;
    for (int32_t position = 0; position < page->seats.count; position++) {
        int32_t seat = match_view_seat_at(view, position);
        int32_t group = position / size;
        struct point at = {area.x + 1 + group % 2 * (RIGHT_X - 1),
                           area.y + TOP_ROW + group / 2 * (size + 1)};
        if (position % size == 0) {
            draw_heading(view, seat, canvas, at);
        }
        at.y += 1 + position % size;
        draw_seat(view, seat, canvas, at);
        page->rows[position] = (struct box){at.x, at.y, SEATS_COLUMNS, 1};
        bottom = int_max(bottom, at.y + 1);
    }
    struct box selected = page->rows[page->seats.selected];
    canvas_put(canvas, selected.x, selected.y, '>', BOLD(COLOUR_GOLD));
    canvas_set_cursor(canvas, selected.x, selected.y);
    return bottom;
}

/* One that is not this player's to choose is left out unless all of it fits. Returns its rows. */
static int32_t draw_commander(const struct lobby_page *page, const struct match_view *view,
                              struct canvas *canvas, struct box box)
{
    int32_t commander = lobby_commander(page, view);
    if (commander == NONE) {
        return 0;
    }
    const char *name = view->content->commanders[commander].label.name;
    struct sheet sheet = {.canvas = canvas, .box = box};
    struct sheet trial = sheet_trial(&sheet);
    describe_commander(&trial, view->content, commander);
    if (lobby_may_choose_commander(page, view)) {
        sheet_put(&sheet, BOLD(COLOUR_GOLD), "YOU PLAY  ");
        sheet_put(&sheet, BOLD(COLOUR_WHITE), "< %s >", name);
        sheet_right(&sheet, FAINT, "%s %s",
                    keymap_label(&list_keymap, view->settings, LIST_LEFT).text,
                    keymap_label(&list_keymap, view->settings, LIST_RIGHT).text);
        sheet_paragraph(&sheet, FAINT, view->content->commanders[commander].label.about);
    } else if (trial.row < box.height && match_view_kind(view) != MATCH_COOP) {
        sheet_heading(&sheet, name);
    } else {
        return 0;
    }
    describe_commander(&sheet, view->content, commander);
    return int_min(sheet.row, box.height);
}

/* The map with its caption. Returns the rows that it took. */
static int32_t draw_map(const struct match_view *view, struct canvas *canvas, struct box box)
{
    box.height = int_min(box.height - 1, PICTURE_ROWS);
    map_thumbnail_draw(&view->setup->map, canvas, box);
    canvas_text_centred(canvas, box, box.height, INK(COLOUR_SKY),
                        display_run(view->setup, view->content).text);
    return box.height + 1;
}

/* The commander, the map and the chat share what the seats leave. */
static void draw_game_and_chat(const struct lobby_page *page, const struct match_view *view,
                               struct canvas *canvas, int32_t seats_bottom)
{
    struct box area = page_area(canvas);
    int32_t bottom = area.y + INVITATION_ROW - 1;
    struct box left = {area.x + 3, seats_bottom + 1, SEATS_COLUMNS - 2, bottom - seats_bottom - 1};
    struct box right = {area.x + RIGHT_X + 2, area.y + TOP_ROW, area.width - RIGHT_X - 3, 0};
    if (match_view_kind(view) == MATCH_TEAMS) {
        right.y = left.y;
    }
    right.height = bottom - right.y;
    if (match_view_kind(view) == MATCH_COOP) {
        draw_map(view, canvas, left);
        right.height -= LEAST_CHAT_ROWS;
        int32_t rows = draw_commander(page, view, canvas, right);
        right.y += rows;
        right.height += LEAST_CHAT_ROWS - rows;
    } else if (right.height >= ROOMY_ROWS) {
        draw_commander(page, view, canvas, left);
        bool fits_whole = right.height > PICTURE_ROWS + LEAST_CHAT_ROWS;
        int32_t rows = draw_map(view, canvas,
                                (struct box){right.x, right.y, right.width,
                                             1 + (fits_whole ? PICTURE_ROWS : PICTURE_ROWS / 2)});
        right.y += rows;
        right.height -= rows;
    } else {
        draw_map(view, canvas, left);
    }
    match_view_draw_chat(view, canvas, right);
}

static int32_t count_open_seats(const struct lobby *lobby)
{
    int32_t count = 0;
    for (int32_t seat = 0; seat < lobby->seat_count; seat++) {
        count += lobby->seats[seat].controller == CONTROLLER_NONE;
    }
    return count;
}

/* A whole line. */
static void put_invitation(const struct match_view *view, struct sheet *sheet)
{
    const struct client_status *status = view->status;
    bool has_open_seat = count_open_seats(&status->lobby) > 0;
    if (status->room.is_private && has_open_seat) {
        sheet_put(sheet, BOLD(COLOUR_GOLD), "This room is private. Its code is %s.",
                  status->room.name);
    } else if (view->address != NULL && has_open_seat) {
        struct buffer room = {0};
        if (status->room.name[0] != '\0') {
            buffer_append_text(&room, " --room ");
            buffer_append_shell_path(&room, status->room.name);
        }
        sheet_put(sheet, INK(COLOUR_SILVER), "To join: redoubt join %s%s", view->address,
                  buffer_text(&room));
        buffer_free(&room);
    } else if (status->waits.queue_place > 0) {
        sheet_put(sheet, BOLD(COLOUR_GOLD), "You are %s of %d in the queue for a seat.",
                  match_view_ordinal(status->waits.queue_place).text, status->waits.queue_length);
    } else if (status->waits.queue_length > 0) {
        sheet_put(sheet, INK(COLOUR_SILVER), "%d in the queue for a seat.",
                  status->waits.queue_length);
    }
    if (status->lobby.spectator_count > 0) {
        sheet_right(sheet, FAINT, "%d watching", status->lobby.spectator_count);
    } else {
        sheet_end(sheet);
    }
}

static void put_goal(const struct match_view *view, struct sheet *sheet)
{
    struct pen pen = INK(COLOUR_SKY);
    int32_t last_wave = ruleset_resolve(view->setup, view->content).last_wave;
    if (match_view_kind(view) == MATCH_RING) {
        sheet_put(sheet, pen,
                  "Hold your island, send enemies to a rival, and be the last base standing.");
    } else if (match_view_kind(view) == MATCH_TEAMS) {
        sheet_put(sheet, pen,
                  "An island each. Sends go to another team; the last team with a base wins.");
    } else if (last_wave < MAX_WAVE) {
        sheet_put(sheet, pen,
                  "One island and shared lives, with a purse each. Beat wave %d to win.",
                  last_wave);
    } else {
        sheet_put(sheet, pen, "One island and shared lives, with a purse each. Hold out for long.");
    }
}

/* False if no countdown of the lobby's is running. */
static bool put_countdown(const struct match_view *view, struct sheet *sheet)
{
    const struct client_status *status = view->status;
    int32_t seconds = status->waits.seconds_left;
    bool is_unready = status->seat != NONE && !status->lobby.seats[status->seat].ready;
    struct pen pen = BOLD(is_unready ? COLOUR_ORANGE : COLOUR_MINT);
    switch (status->waits.countdown) {
    case COUNTDOWN_START:
        sheet_put(sheet, pen, "The match starts in %d s, or as soon as everyone is ready.",
                  seconds);
        return true;
    case COUNTDOWN_GIVE_WAY:
        sheet_put(sheet, pen,
                  is_unready ? "Others wait for a seat. Be ready within %d s to keep yours."
                             : "In %d s, whoever is not ready gives up the seat to the queue.",
                  seconds);
        return true;
    case COUNTDOWN_FILL:
        sheet_put(sheet, pen,
                  "Looking for players. In %d s, bots take the seats that are still open.",
                  seconds);
        return true;
    case COUNTDOWN_LEAD:
        sheet_put(sheet, pen, "In %d s, a player who is ready leads in place of %s.", seconds,
                  lobby_is_leader(status) ? "you" : match_view_name(view, status->lobby.leader));
        return true;
    default:
        return false;
    }
}

static void put_advice(const struct match_view *view, struct sheet *sheet)
{
    const struct client_status *status = view->status;
    int32_t open_count = count_open_seats(&status->lobby);
    struct pen pen = INK(COLOUR_MINT);
    if (status->is_host_stalled) {
        sheet_put(sheet, BOLD(COLOUR_ORANGE), "Nothing is coming from the %s.",
                  match_view_host_word(view));
    } else if (put_countdown(view, sheet)) {
        return;
    } else if (status->seat == NONE) {
        sheet_put(sheet, pen, "You have no seat, and will watch the match%s.",
                  status->waits.queue_place > 0 ? " unless one comes free" : "");
    } else if (open_count == 0 || !status->lobby.seats[status->seat].ready) {
        sheet_put(sheet, pen, "The match starts when %severyone is ready.",
                  open_count > 0 ? "the seats are full and " : "");
    } else if (lobby_is_leader(status)) {
        sheet_put(sheet, pen, "Waiting for %d more. %s gives the open seats to bots.", open_count,
                  keymap_label(&versus_keymap, view->settings, VERSUS_ALL_BOTS).text);
    } else {
        sheet_put(sheet, pen, "Waiting for %d more. %s may add bots.", open_count,
                  match_view_name(view, status->lobby.leader));
    }
}

/* What the key for moving would do, or NULL if that is not worth a hint. */
static const char *move_hint(const struct lobby_page *page, const struct match_view *view)
{
    const struct client_status *status = view->status;
    int32_t seat = lobby_seat_to_take(page, view);
    if (seat == NONE) {
        bool may_queue =
            status->seat == NONE && status->waits.queue_place == 0 && !status->is_host_old;
        return may_queue ? "wait for a seat" : NULL;
    }
    return seat == lobby_selected_seat(page, view) ? "sit here"
           : status->seat == NONE                  ? "take a seat"
           : match_view_kind(view) == MATCH_TEAMS  ? "change team"
           : match_view_kind(view) == MATCH_COOP   ? "next colour"
                                                   : NULL;
}

static void draw_hints(const struct lobby_page *page, const struct match_view *view,
                       struct canvas *canvas, struct point at)
{
    const struct client_status *status = view->status;
    int32_t seat = lobby_selected_seat(page, view);
    if (status->seat != NONE) {
        struct key_hint hint = {LIST_CHOOSE,
                                status->lobby.seats[status->seat].ready ? "not ready" : "ready"};
        at.x = keymap_draw_hints(&list_keymap, view->settings, canvas, at, &hint, 1);
    }
    struct key_hint moving = {VERSUS_MOVE, move_hint(page, view)};
    at.x =
        keymap_draw_hints(&versus_keymap, view->settings, canvas, at, &moving, moving.word != NULL);
    struct key_hint hints[] = {
        {VERSUS_CHAT, "chat"}, {VERSUS_BOT, "add a bot"}, {VERSUS_ALL_BOTS, "all bots"}};
    if (lobby_may_remove(status, seat)) {
        hints[1] = (struct key_hint){VERSUS_REMOVE, "remove player"};
    } else if (status->lobby.seats[seat].controller == CONTROLLER_BOT) {
        hints[1].word = "remove bot";
    }
    at.x = keymap_draw_hints(&versus_keymap, view->settings, canvas, at, hints,
                             lobby_is_leader(status) ? COUNT_OF(hints) : 1);
    draw_back_hint(view, canvas, at);
}

static void draw_title(const struct match_view *view, struct canvas *canvas)
{
    int32_t size = match_view_group_size(view);
    int32_t team_count = view->status->table.team_count;
    char kind[LINE_BYTES] = "";
    if (match_view_kind(view) == MATCH_COOP) {
        text_copy(kind, sizeof kind, "co-op, ");
    } else if (match_view_kind(view) == MATCH_TEAMS) {
        text_format(kind, sizeof kind, team_count == 2 ? "%d against %d, " : "%d teams of %d, ",
                    team_count == 2 ? size : team_count, size);
    }
    char title[LINE_BYTES];
    text_format(title, sizeof title, "LOBBY   %s%s, %s", kind, mode_names[view->setup->mode],
                difficulty_names[view->setup->difficulty]);
    const char *room = view->status->room.name;
    page_draw_bar(canvas, page_area(canvas), title,
                  room[0] != '\0' || view->address == NULL ? room : view->address);
}

void lobby_draw(struct lobby_page *page, const struct match_view *view, struct canvas *canvas)
{
    struct box area = page_area(canvas);
    draw_title(view, canvas);
    draw_game_and_chat(page, view, canvas, draw_seats(page, view, canvas));

    struct sheet foot = {.canvas = canvas,
                         .box = {area.x + 2, area.y + INVITATION_ROW - 1, area.width - 3, 4}};
    foot.row = view->status->room.name[0] == '\0'; /* a host has no line on ratings */
    put_invitation(view, &foot);
    if (rated_put(view, &foot)) {
        sheet_end(&foot);
    }
    put_goal(view, &foot);
    sheet_end(&foot);
    put_advice(view, &foot);
    draw_hints(page, view, canvas, (struct point){area.x + 2, area.y + area.height - 1});
}
