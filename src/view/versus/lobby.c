#include "view/versus/lobby.h"

#include "base/text.h"
#include "view/common/map_thumbnail.h"
#include "view/guide/describe.h"
#include "view/versus/match_view.h"
#include "view/widgets/page.h"

enum {
    TOP_ROW = 2,
    SEATS_COLUMNS = 36,
    NAME_X = 7,
    STATE_X = 26,
    RIGHT_X = 39,
    PICTURE_ROWS = 10,
    CHAT_BOTTOM_ROW = 19,
    INVITATION_ROW = 20,
    ADVICE_ROW = 21,
    LINE_BYTES = 400,
};

static bool is_leader(const struct client_status *status)
{
    return status->seat != NONE && status->seat == status->lobby.leader;
}

bool lobby_may_remove(const struct client_status *status, int32_t seat)
{
    return is_leader(status) && seat != status->seat &&
           status->lobby.seats[seat].controller == CONTROLLER_PLAYER;
}

static void draw_back_hint(const struct match_view *view, struct canvas *canvas, struct point at)
{
    keymap_draw_hints(&list_keymap, view->settings, canvas, at,
                      &(struct key_hint){LIST_BACK, "leave"}, 1);
}

void lobby_draw_waiting(const struct match_view *view, struct canvas *canvas)
{
    struct box area = page_area(canvas);
    const char *text = view->status->connection == CONNECTION_CONNECTING ? "Calling the host..."
                       : view->status->connection == CONNECTION_RECONNECTING
                           ? "Calling the host again..."
                           : "Fetching the game...";
    page_draw_bar(canvas, area, "MULTIPLAYER", view->address != NULL ? view->address : "");
    int32_t row = area.height / 2 - 1;
    int32_t x = canvas_text_centred(canvas, area, row, INK(COLOUR_MINT), text);
    canvas_set_cursor(canvas, x, area.y + row);
    draw_back_hint(view, canvas, (struct point){area.x + 2, area.y + area.height - 1});
}

static void draw_seat(const struct match_view *view, int32_t seat, struct canvas *canvas,
                      struct point at)
{
    const struct lobby_seat *shown = &view->status->lobby.seats[seat];
    if (shown->controller == CONTROLLER_NONE) {
        canvas_text(canvas, at.x + 2, at.y, INK(COLOUR_GREY), "[ ]  open seat");
        return;
    }
    struct pen mark = BOLD(shown->ready ? COLOUR_GREEN : COLOUR_SILVER);
    canvas_text(canvas, at.x + 2, at.y, mark, shown->ready ? "[x]" : "[ ]");
    canvas_text_cut(canvas, at.x + NAME_X, at.y, STATE_X - NAME_X - 1,
                    BOLD(match_view_seat_colour(seat)), shown->name);
    if (shown->controller == CONTROLLER_BOT) {
        canvas_text(canvas, at.x + STATE_X, at.y, INK(COLOUR_GREY), "bot");
    } else {
        bool leads = seat == view->status->lobby.leader;
        canvas_text(canvas, at.x + STATE_X, at.y, INK(mark.ink),
                    seat == view->status->seat ? (leads ? "you, leader" : "you")
                    : leads                    ? "leader"
                                               : "");
    }
}

static void draw_seats(const struct match_view *view, struct list *seats, struct canvas *canvas)
{
    const struct lobby *lobby = &view->status->lobby;
    struct box area = page_area(canvas);
    struct box box = {area.x + 1, area.y + TOP_ROW + 1, SEATS_COLUMNS, MAX_SEATS};
    struct pen heading = BOLD(COLOUR_GOLD);
    int32_t x = canvas_printf(canvas, box.x + 2, box.y - 1, heading, "%d SEATS", lobby->seat_count);
    if (lobby->spectator_count > 0) {
        canvas_printf(canvas, x + 2, box.y - 1, INK(COLOUR_GREY), "and %d watching",
                      lobby->spectator_count);
    }
    list_place(seats, canvas, box);
    for (int32_t seat = 0; seat < lobby->seat_count; seat++) {
        draw_seat(view, seat, canvas, (struct point){box.x, box.y + seat});
    }
    if (is_leader(view->status)) {
        canvas_put(canvas, box.x, box.y + seats->selected, '>', heading);
    } else if (view->status->seat != NONE) {
        canvas_set_cursor(canvas, box.x, box.y + view->status->seat);
    }
}

/* Under the seats, if they leave room for all of it. */
static void draw_commander(const struct match_view *view, struct canvas *canvas)
{
    int32_t commander = ruleset_resolve(view->setup, view->content).commander;
    if (commander == NONE) {
        return;
    }
    struct box area = page_area(canvas);
    struct sheet trial = {.canvas = canvas, .box.width = SEATS_COLUMNS - 1};
    describe_commander(&trial, view->content, commander);
    int32_t top_row = CHAT_BOTTOM_ROW - trial.row - 1;
    if (top_row > TOP_ROW + 1 + view->status->lobby.seat_count) {
        struct sheet sheet = {
            .canvas = canvas,
            .box = {area.x + 2, area.y + top_row, trial.box.width, trial.row + 1}};
        sheet_heading(&sheet, view->content->commanders[commander].label.name);
        describe_commander(&sheet, view->content, commander);
    }
}

static int32_t count_open_seats(const struct lobby *lobby)
{
    int32_t count = 0;
    for (int32_t seat = 0; seat < lobby->seat_count; seat++) {
        count += lobby->seats[seat].controller == CONTROLLER_NONE;
    }
    return count;
}

static void draw_advice(const struct match_view *view, struct canvas *canvas, struct point at)
{
    const struct client_status *status = view->status;
    int32_t open_count = count_open_seats(&status->lobby);
    struct pen pen = INK(COLOUR_MINT);
    if (status->seat == NONE) {
        canvas_text(canvas, at.x, at.y, pen, "You have no seat, and will watch the match.");
    } else if (!status->lobby.seats[status->seat].ready) {
        canvas_text(canvas, at.x, at.y, pen,
                    "Hold your island, send enemies to a rival, and be the last base standing.");
    } else if (open_count == 0) {
        canvas_text(canvas, at.x, at.y, pen, "The match starts when everyone is ready.");
    } else if (is_leader(status)) {
        canvas_printf(canvas, at.x, at.y, pen,
                      "Waiting for %d more. %s gives the open seats to bots.", open_count,
                      keymap_label(&versus_keymap, view->settings, VERSUS_ALL_BOTS).text);
    } else {
        canvas_printf(canvas, at.x, at.y, pen, "Waiting for %d more. %s may add bots.", open_count,
                      match_view_name(view, status->lobby.leader));
    }
}

static void draw_hints(const struct match_view *view, int32_t selected, struct canvas *canvas,
                       struct point at)
{
    const struct client_status *status = view->status;
    if (status->seat != NONE) {
        struct key_hint hint = {LIST_CHOOSE,
                                status->lobby.seats[status->seat].ready ? "not ready" : "ready"};
        at.x = keymap_draw_hints(&list_keymap, view->settings, canvas, at, &hint, 1);
    }
    struct key_hint hints[] = {
        {VERSUS_CHAT, "chat"}, {VERSUS_BOT, "add a bot"}, {VERSUS_ALL_BOTS, "fill with bots"}};
    if (lobby_may_remove(status, selected)) {
        hints[1] = (struct key_hint){VERSUS_REMOVE, "remove player"};
    } else if (status->lobby.seats[selected].controller == CONTROLLER_BOT) {
        hints[1].word = "remove bot";
    }
    at.x = keymap_draw_hints(&versus_keymap, view->settings, canvas, at, hints,
                             is_leader(status) ? COUNT_OF(hints) : 1);
    draw_back_hint(view, canvas, at);
}

void lobby_draw(const struct match_view *view, struct list *seats, struct canvas *canvas)
{
    struct box area = page_area(canvas);
    char title[LINE_BYTES];
    text_format(title, sizeof title, "LOBBY   %s, %s", mode_names[view->setup->mode],
                difficulty_names[view->setup->difficulty]);
    page_draw_bar(canvas, area, title, view->address != NULL ? view->address : "");
    draw_seats(view, seats, canvas);
    draw_commander(view, canvas);

    struct box right = {area.x + RIGHT_X, area.y + TOP_ROW, area.width - RIGHT_X - 1, PICTURE_ROWS};
    map_thumbnail_draw(&view->setup->map, canvas, right);
    canvas_text_centred(canvas, right, PICTURE_ROWS, INK(COLOUR_SKY),
                        display_run(view->setup, view->content).text);
    right.y += PICTURE_ROWS + 1;
    right.height = area.y + CHAT_BOTTOM_ROW - right.y;
    match_view_draw_chat(view, canvas, right);

    if (view->address != NULL && count_open_seats(&view->status->lobby) > 0) {
        canvas_printf(canvas, area.x + 2, area.y + INVITATION_ROW, INK(COLOUR_SILVER),
                      "To join: redoubt join %s", view->address);
    }
    draw_advice(view, canvas, (struct point){area.x + 2, area.y + ADVICE_ROW});
    draw_hints(view, seats->selected, canvas, (struct point){area.x + 2, area.y + area.height - 1});
}
