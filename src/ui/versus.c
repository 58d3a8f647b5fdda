#include "ui/versus.h"

#include <stdlib.h>

#include "base/memory.h"
#include "ui/session.h"
#include "view/versus/screen.h"

/*
 * The host's stream keeps the time here, so there is no pipeline. The session lends its game
 * screen, its waker and its frame.
 */
struct visit {
    struct session session;
    struct client_thread *thread;
    struct replay_download *download;
    struct frame observer; /* the client's */
    struct client_status status;
    struct public_board rival;
    struct versus_screen screen;
    struct error failure;
    char address[ADDRESS_TEXT_BYTES];
};

static void take_news(struct visit *visit)
{
    struct session *session = &visit->session;
    client_thread_catch_up(visit->thread);
    const struct client *client = client_thread_enter(visit->thread);
    visit->status = *client_status(client);
    visit->failure = *client_failure(client);
    visit->screen.match_view.setup = client_setup(client);
    visit->screen.match_view.content = client_content(client);
    if (client_rival(client) != NULL && visit->screen.rival.seat != NONE) {
        public_board_copy(&visit->rival, client_rival(client));
    } else if (visit->screen.rival.seat == NONE) {
        public_board_free(&visit->rival);
    }
    bool has_board = client_board(client) != NULL;
    if (has_board) {
        visit->observer.notes = client_notes(client);
        frame_publish(&session->frame, &visit->observer, client_board(client));
    }
    replay_download_update(visit->download, client);
    client_thread_leave(visit->thread, false);

    if (visit->status.connection == CONNECTION_FAILED) {
        session->is_done = true;
        return;
    }
    if (has_board) {
        game_screen_show(session->screen, &session->frame);
        visit->screen.game = session->screen;
    }
    session_collect_preview(session);
    versus_screen_refresh(&visit->screen);
}

static void give_order(struct visit *visit, struct client *client,
                       const struct versus_request *request)
{
    switch (request->kind) {
    case VERSUS_REQUEST_READY:
        client_set_ready(client, request->yes);
        break;
    case VERSUS_REQUEST_FILL:
        for (int32_t seat = 0; seat < visit->status.lobby.seat_count; seat++) {
            if (request->seat == seat || request->seat == NONE) {
                client_fill_seat(client, seat, request->yes);
            }
        }
        break;
    case VERSUS_REQUEST_REMOVE:
        client_remove(client, request->text);
        break;
    case VERSUS_REQUEST_SAY:
        client_say(client, request->text);
        break;
    case VERSUS_REQUEST_LEAVE:
        visit->session.is_done = true;
        break;
    case VERSUS_REQUEST_NONE:
        break;
    }
}

/* `request` is from the match's screen; the game screen's are taken from it. */
static void serve(struct visit *visit, struct versus_request request)
{
    struct session *session = &visit->session;
    bool wants_hint = false;
    struct client *client = client_thread_enter(visit->thread);
    bool has_orders = request.kind != VERSUS_REQUEST_NONE;
    give_order(visit, client, &request);
    if (visit->screen.match_view.setup != NULL) {
        has_orders |=
            client_watch(client, visit->screen.rival.seat, rival_area(&visit->screen.rival));
    }
    struct game_request asked;
    while (game_screen_next_request(session->screen, &asked)) {
        if (asked.kind == GAME_REQUEST_COMMAND) {
            client_command(client, &asked.command);
            has_orders = true;
        }
        wants_hint |= asked.kind == GAME_REQUEST_HINT;
        session->is_done |= asked.kind == GAME_REQUEST_LEAVE;
    }
    client_thread_leave(visit->thread, has_orders);
    if (wants_hint) {
        session_give_hint(session);
    }
    if (visit->screen.game != NULL) {
        session_serve_preview(session);
    }
}

static void loop(struct visit *visit)
{
    struct session *session = &visit->session;
    struct ui *ui = session->app->ui;
    while (!session->is_done && !ui_is_quitting(ui)) {
        struct poll_target outlook = client_thread_poll_target(visit->thread);
        struct ui_event event = ui_next(ui, outlook.descriptor, outlook.deadline_ms);
        struct versus_request request = {0};
        if (event.kind == UI_DRAW) {
            struct ui_link link = ui_link(ui);
            game_screen_set_link(session->screen, link.frame_bytes, link.congested);
            versus_screen_draw(&visit->screen, event.canvas);
            continue;
        }
        if (event.kind == UI_KEY) {
            request = versus_screen_press(&visit->screen, event.key);
        } else if (event.kind == UI_WAKE || event.kind == UI_DEADLINE) {
            take_news(visit);
        }
        serve(visit, request);
    }
}

static bool attend(struct visit *visit, struct client_thread_options options, struct error *error)
{
    struct session *session = &visit->session;
    if (!session_start_path(session, error)) {
        return false;
    }
    options.client.frame = &visit->observer;
    options.store = app_store(session->app);
    visit->download->store = options.store;
    options.client.wants_replay = replay_download_is_wanted(visit->download);
    options.threaded = session->app->threaded;
    options.path = session->path;
    options.waker = &session->waker;
    visit->thread = client_thread_open(&options, error);
    if (visit->thread == NULL) {
        session_stop_path(session);
        return false;
    }
    loop(visit);

    /* The path thread serves the simulation, and may hold a board of the client's game. */
    client_thread_stop(visit->thread);
    session_stop_path(session);
    replay_download_update(visit->download, client_thread_enter(visit->thread));
    client_thread_leave(visit->thread, false);
    *error = visit->failure;
    return visit->status.connection != CONNECTION_FAILED;
}

bool versus_run(const struct app *app, const struct versus_plan *plan, struct client_status *status,
                struct error *error)
{
    struct visit *visit = memory_new(1, sizeof *visit);
    if (!session_open(&visit->session, app, GAME_VERSUS, error)) {
        free(visit);
        return false;
    }
    const struct client_thread_options *options = &plan->options;
    struct address shown = options->address;
    if (plan->is_open_here) {
        address_make_public(&shown);
    }
    address_to_text(&shown, visit->address);
    visit->download = plan->download;
    visit->status.seat = NONE;
    struct match_view match_view = {
        .settings = ui_settings(app->ui),
        .status = &visit->status,
        .rival = &visit->rival,
        .address = ui_is_kiosk(app->ui) ? NULL : visit->address,
        .replay_news = plan->download->message.text,
    };
    versus_screen_init(&visit->screen, match_view,
                       options->client.watches ? options->client.watched_seat : NONE);
    bool went_well = attend(visit, *options, error);
    *status = visit->status;

    session_close(&visit->session);
    frame_free(&visit->observer);
    public_board_free(&visit->rival);
    if (visit->thread != NULL) {
        client_thread_close(visit->thread);
    }
    free(visit);
    return went_well;
}
