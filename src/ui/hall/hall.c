#include "ui/hall/hall.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "runtime/client_thread.h"
#include "store/last_server.h"
#include "sys/clock.h"
#include "ui/hall/page_poll.h"
#include "ui/hall/tables.h"
#include "ui/hall/watch.h"
#include "ui/join.h"
#include "ui/menu/account.h"
#include "view/hall/drawing.h"
#include "view/menu/multiplayer.h"

enum {
    BEST_ROWS = 30,
    BEST_INTERVAL_MS = 30000,
    VERIFYING_SECONDS = 30, /* by which a result may be dated after the end of its match */
};

struct hall_session {
    const struct app *app;
    struct hall_visit visit;
    struct hall_screen screen;
    struct page_poll best;
    struct match_form form; /* it keeps its choices from one room to the next */
};

/* So that the title does not tell the player of a result that they have seen. */
static void note_result_seen(const struct app *app)
{
    if (app->has_store) {
        struct last_server server;
        last_server_load(&server, &app->store);
        server.seen_seconds = clock_wall_seconds() + VERIFYING_SECONDS;
        last_server_save(&server, &app->store);
    }
}

/* The player chose a room, and so needs the cause without the server's address before it. */
static void drop_address(struct error *error, const char *address)
{
    struct error prefix;
    error_format(&prefix, "cannot join %s: ", address);
    if (text_has_prefix(error->text, prefix.text)) {
        error_format(error, "Cannot enter: %s", error->text + strlen(prefix.text));
    }
}

static bool enter_room(const struct hall_session *hall, const struct hall_request *request,
                       struct error *error)
{
    char name[ROSTER_NAME_BYTES];
    text_copy(name, sizeof name,
              hall->visit.name != NULL ? hall->visit.name : hall->screen.status->name);
    struct client_options client = {
        .name = name,
        .role = request->kind == HALL_REQUEST_SPECTATE ? JOIN_AS_SPECTATE : JOIN_AS_ANY,
        .room = &request->room,
    };
    struct client_status status;
    if (!join_match(hall->app, hall->visit.address, client, &status, error)) {
        drop_address(error, hall->visit.address);
        return false;
    }
    if (status.connection == CONNECTION_FINISHED && status.seat != NONE) {
        note_result_seen(hall->app);
    }
    return true;
}

/* A request for a name that is taken would enter that room, with another game. */
static bool check_new_name(const struct hall_status *status, const struct room_request *room,
                           struct error *error)
{
    if (room->choice == ROOM_PRIVATE) {
        return true;
    }
    for (int32_t i = 0; i < status->room_count; i++) {
        if (text_same(status->rooms[i].name, room->name)) {
            return error_set(error, "There is a room of that name already.");
        }
    }
    return room->name[0] != '\0' || error_set(error, "A room that is listed needs a name.");
}

/* Stays on the form after a failure, so that the player can correct it. */
static bool open_new_room(struct hall_session *hall, struct error *error)
{
    struct ui *ui = hall->app->ui;
    struct match_form *form = &hall->form;
    struct content_loader loader = {0};
    if (!content_files_load(&loader, NULL, error)) {
        return false;
    }
    match_form_begin(form, PURPOSE_ROOM, &loader.content);
    enum form_outcome outcome = FORM_UNCHANGED;
    while (outcome != FORM_ACCEPTED && outcome != FORM_CLOSED && !ui_is_quitting(ui)) {
        struct ui_event event =
            ui_next_for(ui, form_focus(&form->form), UI_NO_DESCRIPTOR, UI_NO_DEADLINE);
        if (event.kind == UI_DRAW) {
            match_form_draw(form, ui_settings(ui), event.canvas);
        } else if (event.kind == UI_KEY) {
            outcome = match_form_press(form, ui_settings(ui), event.key);
        }
        if (outcome == FORM_ACCEPTED) {
            struct hall_request request = {.kind = HALL_REQUEST_SEAT};
            match_form_room(form, &request.room);
            struct error *failure = &form->form.page.error;
            hall_link_look(hall->app->hall, false);
            if (!check_new_name(hall->screen.status, &request.room, failure) ||
                !enter_room(hall, &request, failure)) {
                hall_link_look(hall->app->hall, true);
                outcome = FORM_UNCHANGED;
            }
        }
    }
    content_loader_free(&loader);
    return true;
}

static void draw_behind_dialog(void *context, struct canvas *canvas)
{
    hall_screen_refresh(context);
    hall_screen_draw(context, canvas);
}

static bool ask_for_code(struct hall_session *hall, struct error *error)
{
    struct dialog dialog = {.title = "Enter a code",
                            .note = "A private room shows its code in its lobby."};
    if (!ui_run_dialog(hall->app->ui, &dialog, draw_behind_dialog, &hall->screen)) {
        return true;
    }
    char *code = dialog.text + strspn(dialog.text, " ");
    code[strcspn(code, " ")] = '\0';
    if (strlen(code) != ROOM_CODE_CHARACTERS) {
        return error_set(error, "A code has %d characters.", ROOM_CODE_CHARACTERS);
    }
    struct hall_request request = hall_request_room(code, false);
    hall_link_look(hall->app->hall, false);
    return enter_room(hall, &request, error);
}

static bool open_tables(const struct app *app, enum table_kind kind, int64_t number,
                        struct error *error)
{
    const char *before = ui_set_activity(app->ui, "reading the tables");
    bool went_well =
        tables_open(app, app->hall, (struct table_query){.kind = kind, .number = number}, error);
    ui_set_activity(app->ui, before);
    return went_well;
}

static bool open_screen(struct hall_session *hall, const struct hall_request *request,
                        struct error *error)
{
    const struct app *app = hall->app;
    switch (request->kind) {
    case HALL_REQUEST_WATCH:
        return watch_run(app, app->hall, request->text, error);
    case HALL_REQUEST_REPLAY:
        return open_tables(app, TABLE_SCORE_REPLAY, request->number, error);
    case HALL_REQUEST_TABLES:
        return open_tables(app, TABLE_INDEX, 0, error);
    case HALL_REQUEST_RATINGS:
        return open_tables(app, TABLE_PVP_RATINGS, 0, error);
    case HALL_REQUEST_ACCOUNT:
        return account_open(app, error);
    case HALL_REQUEST_NEW_ROOM:
        return open_new_room(hall, error);
    case HALL_REQUEST_CODE:
        return ask_for_code(hall, error);
    default:
        return enter_room(hall, request, error);
    }
}

/* The server sends no lists while another screen is open, unless that screen needs them. */
static void serve(struct hall_session *hall, const struct hall_request *request)
{
    struct hall_link *link = hall->app->hall;
    if (request->kind == HALL_REQUEST_SAY) {
        hall_link_say(link, request->text);
    } else if (request->kind != HALL_REQUEST_NONE && request->kind != HALL_REQUEST_LEAVE) {
        hall_link_look(link, request->kind == HALL_REQUEST_NEW_ROOM ||
                                 request->kind == HALL_REQUEST_CODE);
        struct error error;
        if (!open_screen(hall, request, &error)) {
            hall->screen.error = error;
        }
        hall_link_look(link, true);
        page_poll_restart(&hall->best, 0);
    }
}

static bool is_over(const struct hall_status *status)
{
    return status->state == HALL_DISMISSED || status->state == HALL_UNAVAILABLE;
}

static void loop(struct hall_session *hall)
{
    struct ui *ui = hall->app->ui;
    struct hall_screen *screen = &hall->screen;
    while (!ui_is_quitting(ui) && !is_over(screen->status)) {
        int64_t deadline_ms = page_poll_advance(&hall->best, hall->app);
        ui_note_change(ui, hall_screen_refresh(screen));
        struct ui_event event = ui_next_for(ui, hall_screen_focus(screen),
                                            hall_link_descriptor(hall->app->hall), deadline_ms);

        /* The lists may have changed in the same moment, and then a key was not meant for them. */
        struct focus_change change = hall_screen_refresh(screen);
        ui_note_change(ui, change);
        if (event.kind == UI_DRAW) {
            hall_screen_draw(screen, event.canvas);
        } else if (event.kind == UI_KEY && change.what == NULL) {
            struct hall_request request = hall_screen_press(screen, event.key);
            if (request.kind == HALL_REQUEST_LEAVE) {
                return;
            }
            serve(hall, &request);
        }
    }
}

bool hall_run(const struct app *app, struct hall_visit visit, struct error *error)
{
    const struct hall_status *status = ui_hall_status(app->ui);
    struct hall_session *hall = memory_new(1, sizeof *hall);
    hall->app = app;
    hall->visit = visit;
    hall->best =
        (struct page_poll){.query = table_query_today(BEST_ROWS), .interval_ms = BEST_INTERVAL_MS};
    hall->screen.status = status;
    hall->screen.settings = ui_settings(app->ui);
    hall->screen.best = &hall->best.page;
    hall->screen.address = ui_is_kiosk(app->ui) ? NULL : visit.address;
    match_form_init(&hall->form, status->name, DEFAULT_PORT);
    if (visit.returns && status->has_match) {
        struct hall_request request = hall_request_room(status->match.name, false);
        serve(hall, &request);
    }
    hall_link_look(app->hall, true);
    loop(hall);
    hall_link_look(app->hall, false);
    table_page_free(&hall->best.page);
    free(hall);
    return !is_over(status) || ui_is_quitting(app->ui) || error_set(error, "%s", status->cause);
}
