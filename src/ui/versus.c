#include "ui/versus.h"

#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"
#include "base/text.h"
#include "ui/hall/rating_news.h"
#include "ui/match_client.h"
#include "ui/session.h"

/*
 * The host runs the ticks of a match, so there is no pipeline here. Of the session, only the game
 * screen, the waker, the frame and the path thread are used.
 */
struct match_session {
    struct session session;
    struct match_client client;
    struct client_thread *thread;
    struct replay_download *download;
    struct client_status *last_result; /* of the latest match that was left for a rematch */
    struct rating_news rating;
    struct error failure;
    char ssh_failure[CONNECTION_CAUSE_BYTES];
    char address[ADDRESS_TEXT_BYTES];
};

/* The new one has seen no frame, and so borrows nothing. */
static void renew_game_screen(struct session *session, enum game_screen_kind kind)
{
    struct preview *lent = session->path != NULL ? path_thread_await_preview(session->path) : NULL;
    if (lent != NULL) {
        game_screen_give_preview(session->screen, lent);
    }
    game_screen_free(session->screen);
    session->screen = game_screen_new(kind, ui_settings(session->app->ui));
    session->has_shown = false;
}

static void read_client(struct match_session *match)
{
    struct session *session = &match->session;
    const struct client_status *status = &match->client.status;
    client_thread_catch_up(match->thread);
    const struct client *client = client_thread_enter(match->thread);
    bool has_board = match_client_read(&match->client, client, &session->frame);
    match->failure = *client_failure(client);
    text_copy(match->ssh_failure, sizeof match->ssh_failure,
              client_thread_ssh_failure(match->thread));
    replay_download_update(match->download, client);
    client_thread_leave(match->thread, false);

    if (status->connection == CONNECTION_FAILED) {
        session->is_done = true;
        return;
    }
    if (has_board) {
        if (!session->has_shown) {
            renew_game_screen(session, match_client_game_kind(&match->client));
        }
        game_screen_set_seat(session->screen, int_max(status->seat, 0));
        session_show_frame(session);
        match->client.screen.game = session->screen;
    }
    session_collect_preview(session);
    ui_note_change(session->app->ui, match_client_refresh(&match->client));
}

/* Passes on to the client this request of the match's screen, and any of the game screen's. */
static void pass_requests(struct match_session *match, struct versus_request request)
{
    struct session *session = &match->session;
    bool wants_hint = false;
    struct client *client = client_thread_enter(match->thread);
    bool has_output = match_client_pass(&match->client, client, request);
    session->is_done |= request.kind == VERSUS_REQUEST_LEAVE;
    struct game_request asked;
    while (game_screen_next_request(session->screen, &asked)) {
        has_output |= match_client_pass_game(client, &asked);
        if (asked.kind == GAME_REQUEST_GUARD) {
            ui_note_change(session->app->ui, asked.change);
        }
        wants_hint |= asked.kind == GAME_REQUEST_HINT;
        session->is_done |= asked.kind == GAME_REQUEST_LEAVE;
    }
    client_thread_leave(match->thread, has_output);
    if (wants_hint) {
        session_give_hint(session);
    }
    if (session->has_shown) {
        session_serve_preview(session);
    }
}

/* A lobby opens only after the replay has come, so read_client() has written that. */
static void enter_next_lobby_if_due(struct match_session *match)
{
    struct session *session = &match->session;
    if (!match_client_wants_next_lobby(&match->client)) {
        return;
    }
    *match->last_result = match->client.status;
    replay_download_next(match->download);
    renew_game_screen(session, GAME_VERSUS);
    frame_free(&session->frame);
    sound_set_music(ui_sound(session->app->ui), MUSIC_SILENT);
    match_client_enter_next_lobby(&match->client, client_thread_enter(match->thread));
    client_thread_leave(match->thread, true);
}

static bool is_playing(const struct client_status *status)
{
    return status->seat != NONE && status->lobby.phase == PHASE_PLAYING &&
           status->scores.seats[status->seat].fell_tick == 0;
}

/* A player whose terminal has stalled is disconnected, so that a bot stands in for them. */
static void loop(struct match_session *match)
{
    struct session *session = &match->session;
    struct versus_screen *screen = &match->client.screen;
    struct ui *ui = session->app->ui;
    while (!session->is_done && !ui_is_quitting(ui) && !ui_is_stalled(ui)) {
        struct poll_target target = client_thread_poll_target(match->thread);
        if (!is_playing(&match->client.status)) {
            ui_note_activity(ui);
        }
        int64_t rating_ms = rating_news_update(&match->rating, session->app, &screen->match_view);
        struct ui_event event =
            ui_next_for(ui, versus_screen_focus(screen), target.descriptor,
                        rating_ms < target.deadline_ms ? rating_ms : target.deadline_ms);
        struct versus_request request = {0};
        if (event.kind == UI_DRAW) {
            struct ui_link link = ui_link(ui);
            struct game_screen *shown =
                screen->friend_game != NULL ? screen->friend_game : session->screen;
            game_screen_set_link(shown, link.frame_bytes, link.congested);
            versus_screen_draw(screen, event.canvas);
            continue;
        }
        if (event.kind == UI_KEY) {
            request = versus_screen_press(screen, event.key);
        } else if (event.kind == UI_WAKE || event.kind == UI_DEADLINE) {
            read_client(match);
        }
        pass_requests(match, request);
        session_update_sound(session);
        enter_next_lobby_if_due(match);
    }
}

static bool run_client(struct match_session *match, struct client_thread_options options,
                       struct error *error)
{
    struct session *session = &match->session;
    if (!session_start_path(session, error)) {
        return false;
    }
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
    if (ui_is_stalled(session->app->ui)) {
        return error_set(error, "Your terminal stopped answering, so you were taken out of the "
                                "match. You can return to your seat while it lasts.");
    }
    *error = match->failure;
    return match->client.status.connection != CONNECTION_FAILED;
}

bool versus_run(const struct app *app, const struct versus_options *versus,
                struct client_status *status, struct error *error)
{
    struct match_session *match = memory_new(1, sizeof *match);
    if (!session_open(&match->session, app, GAME_VERSUS, error)) {
        free(match);
        return false;
    }
    struct client_thread_options shown = versus->options;
    if (versus->is_public_host) {
        address_make_public(&shown.address);
    }
    client_thread_name_host(&shown, match->address);
    match->download = versus->download;
    match->last_result = status;
    struct match_view view = {
        .settings = ui_settings(app->ui),
        .address = ui_is_kiosk(app->ui) ? NULL : match->address,
        .ssh_failure = match->ssh_failure,
        .replay_news = versus->download->message.text,
        .hall = app_has_hall(app) ? ui_hall_status(app->ui) : NULL,
    };
    struct client_thread_options options = versus->options;
    match_client_init(&match->client, view, &options.client);
    *status = match->client.status;
    bool went_well = run_client(match, options, error);
    if (!went_well || status->connection != CONNECTION_FINISHED ||
        match->client.status.lobby.phase != PHASE_LOBBY) {
        *status = match->client.status;
    }

    session_close(&match->session);
    rating_news_free(&match->rating);
    match_client_free(&match->client);
    if (match->thread != NULL) {
        client_thread_close(match->thread);
    }
    free(match);
    return went_well;
}
