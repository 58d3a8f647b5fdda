#include "ui/versus.h"

#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"
#include "ui/session.h"
#include "view/versus/screen.h"

/*
 * The host runs the ticks of a match, so there is no pipeline here. Of the session, only the game
 * screen, the waker, the frame and the path thread are used.
 */
struct match_session {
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

static void read_client(struct match_session *match)
{
    struct session *session = &match->session;
    client_thread_catch_up(match->thread);
    const struct client *client = client_thread_enter(match->thread);
    match->status = *client_status(client);
    match->failure = *client_failure(client);
    match->screen.match_view.setup = client_setup(client);
    match->screen.match_view.content = client_content(client);
    if (client_rival(client) != NULL && match->screen.rival.seat != NONE) {
        public_board_copy(&match->rival, client_rival(client));
    } else if (match->screen.rival.seat == NONE) {
        public_board_free(&match->rival);
    }
    bool has_board = client_board(client) != NULL;
    if (has_board) {
        match->observer.notes = client_notes(client);
        frame_publish(&session->frame, &match->observer, client_board(client));
    }
    replay_download_update(match->download, client);
    client_thread_leave(match->thread, false);

    if (match->status.connection == CONNECTION_FAILED) {
        session->is_done = true;
        return;
    }
    if (has_board) {
        game_screen_set_seat(session->screen, int_max(match->status.seat, 0));
        session_show_frame(session);
        match->screen.game = session->screen;
    }
    session_collect_preview(session);
    ui_note_change(session->app->ui, versus_screen_refresh(&match->screen));
}

static void pass_request(struct match_session *match, struct client *client,
                         const struct versus_request *request)
{
    switch (request->kind) {
    case VERSUS_REQUEST_READY:
        client_set_ready(client, request->yes);
        break;
    case VERSUS_REQUEST_FILL:
        for (int32_t seat = 0; seat < match->status.lobby.seat_count; seat++) {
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
        match->session.is_done = true;
        break;
    case VERSUS_REQUEST_NONE:
        break;
    }
}

/* Passes on to the client this request of the match's screen, and any of the game screen's. */
static void pass_requests(struct match_session *match, struct versus_request request)
{
    struct session *session = &match->session;
    bool wants_hint = false;
    struct client *client = client_thread_enter(match->thread);
    bool has_output = request.kind != VERSUS_REQUEST_NONE;
    pass_request(match, client, &request);
    if (match->screen.match_view.setup != NULL) {
        has_output |=
            client_watch(client, match->screen.rival.seat, rival_area(&match->screen.rival));
    }
    struct game_request asked;
    while (game_screen_next_request(session->screen, &asked)) {
        if (asked.kind == GAME_REQUEST_COMMAND) {
            client_command(client, &asked.command);
            has_output = true;
        } else if (asked.kind == GAME_REQUEST_GUARD) {
            ui_note_change(session->app->ui, asked.change);
        }
        wants_hint |= asked.kind == GAME_REQUEST_HINT;
        session->is_done |= asked.kind == GAME_REQUEST_LEAVE;
    }
    client_thread_leave(match->thread, has_output);
    if (wants_hint) {
        session_give_hint(session);
    }
    if (match->screen.game != NULL) {
        session_serve_preview(session);
    }
}

static void loop(struct match_session *match)
{
    struct session *session = &match->session;
    struct ui *ui = session->app->ui;
    while (!session->is_done && !ui_is_quitting(ui)) {
        struct poll_target target = client_thread_poll_target(match->thread);
        struct ui_event event = ui_next_for(ui, versus_screen_focus(&match->screen),
                                            target.descriptor, target.deadline_ms);
        struct versus_request request = {0};
        if (event.kind == UI_DRAW) {
            struct ui_link link = ui_link(ui);
            game_screen_set_link(session->screen, link.frame_bytes, link.congested);
            versus_screen_draw(&match->screen, event.canvas);
            continue;
        }
        if (event.kind == UI_KEY) {
            request = versus_screen_press(&match->screen, event.key);
        } else if (event.kind == UI_WAKE || event.kind == UI_DEADLINE) {
            read_client(match);
        }
        pass_requests(match, request);
        session_update_sound(session);
    }
}

static bool run_client(struct match_session *match, struct client_thread_options options,
                       struct error *error)
{
    struct session *session = &match->session;
    if (!session_start_path(session, error)) {
        return false;
    }
    options.client.frame = &match->observer;
    options.store = app_store(session->app);
    match->download->store = options.store;
    options.client.wants_replay = replay_download_is_wanted(match->download);
    options.threaded = session->app->threaded;
    options.path = session->path;
    options.waker = &session->waker;
    match->thread = client_thread_open(&options, error);
    if (match->thread == NULL) {
        session_stop_path(session);
        return false;
    }
    loop(match);

    /* The client's thread uses the path thread, which in turn may hold the client's board. */
    client_thread_stop(match->thread);
    session_stop_path(session);
    replay_download_update(match->download, client_thread_enter(match->thread));
    client_thread_leave(match->thread, false);
    *error = match->failure;
    return match->status.connection != CONNECTION_FAILED;
}

bool versus_run(const struct app *app, const struct versus_options *versus,
                struct client_status *status, struct error *error)
{
    struct match_session *match = memory_new(1, sizeof *match);
    if (!session_open(&match->session, app, GAME_VERSUS, error)) {
        free(match);
        return false;
    }
    const struct client_thread_options *options = &versus->options;
    struct client_thread_options shown = *options;
    if (versus->is_public_host) {
        address_make_public(&shown.address);
    }
    client_thread_name_host(&shown, match->address);
    match->download = versus->download;
    match->status.seat = NONE;
    struct match_view match_view = {
        .settings = ui_settings(app->ui),
        .status = &match->status,
        .rival = &match->rival,
        .address = ui_is_kiosk(app->ui) ? NULL : match->address,
        .replay_news = versus->download->message.text,
    };
    versus_screen_init(&match->screen, match_view,
                       options->client.watches ? options->client.watched_seat : NONE);
    bool went_well = run_client(match, *options, error);
    *status = match->status;

    session_close(&match->session);
    frame_free(&match->observer);
    public_board_free(&match->rival);
    if (match->thread != NULL) {
        client_thread_close(match->thread);
    }
    free(match);
    return went_well;
}
