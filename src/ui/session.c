#include "ui/session.h"

#include "bot/bot.h"
#include "ui/lab.h"

bool session_open(struct session *session, const struct app *app, enum game_screen_kind kind,
                  struct error *error)
{
    *session = (struct session){.app = app};
    if (!waker_open(&session->waker, error)) {
        return false;
    }
    session->screen = game_screen_new(kind, ui_settings(app->ui));
    session->first_pace = game_screen_pace(session->screen);
    return true;
}

void session_close(struct session *session)
{
    sound_set_music(ui_sound(session->app->ui), MUSIC_SILENT);
    game_screen_free(session->screen);
    frame_free(&session->frame);
    waker_close(&session->waker);
}

static void send_pace(struct session *session, struct game_pace pace)
{
    struct pipeline_request request = {.kind = PIPELINE_PACE,
                                       .value = pace.paused ? 0 : pace.speed_pct};
    pipeline_send(session->pipeline, &request);
}

void session_give_hint(struct session *session)
{
    struct hint hint;
    bool has_hint =
        bot_hint(game_screen_board(session->screen), game_screen_seat(session->screen), &hint);
    game_screen_hint(session->screen, has_hint ? &hint.command : NULL, hint.reason);
}

static void handle_requests(struct session *session)
{
    struct game_request request;
    while (game_screen_next_request(session->screen, &request)) {
        switch (request.kind) {
        case GAME_REQUEST_COMMAND:
            pipeline_send(session->pipeline, &(struct pipeline_request){.kind = PIPELINE_COMMAND,
                                                                        .command = request.command,
                                                                        .value = request.wave});
            break;
        case GAME_REQUEST_PACE:
            send_pace(session, request.pace);
            break;
        case GAME_REQUEST_STEP:
            pipeline_send(session->pipeline, &(struct pipeline_request){.kind = PIPELINE_STEP});
            break;
        case GAME_REQUEST_HINT:
            if (session->hooks->may_hint == NULL ||
                session->hooks->may_hint(session->hooks->context, session)) {
                session_give_hint(session);
            }
            break;
        case GAME_REQUEST_LAB:
            lab_session_run(session->app,
                            (struct lab_options){.board = game_screen_board(session->screen)});
            break;
        case GAME_REQUEST_LEAVE:
            session->wants_to_leave = true;
            session->sequel = request.sequel;
            break;
        case GAME_REQUEST_GUARD:
            ui_note_change(session->app->ui, request.change);
            break;
        case GAME_REQUEST_CURSOR:
        case GAME_REQUEST_POINT:
        case GAME_REQUEST_PAUSE_VOTE:
            break; /* only a seat of a match makes these */
        }
    }
}

void session_handle_custom(struct session *session, int32_t code, int32_t value)
{
    handle_requests(session);
    pipeline_handle_here(
        session->pipeline,
        &(struct pipeline_request){.kind = PIPELINE_CUSTOM, .code = code, .value = value});
}

void session_serve_preview(struct session *session)
{
    struct preview *preview = game_screen_take_preview(session->screen);
    if (preview != NULL && session->path != NULL) {
        path_thread_preview(session->path, preview);
    } else if (preview != NULL) {
        preview_compute(preview);
        game_screen_give_preview(session->screen, preview);
    }
}

void session_collect_preview(struct session *session)
{
    struct preview *preview =
        session->path != NULL ? path_thread_take_preview(session->path) : NULL;
    if (preview != NULL) {
        game_screen_give_preview(session->screen, preview);
    }
}

void session_show_frame(struct session *session)
{
    /* The events of a first frame are a resumed game's past. */
    if (session->has_shown) {
        sound_play_frame(ui_sound(session->app->ui), &session->frame,
                         game_screen_seat(session->screen));
    }
    session->has_shown = true;
    game_screen_show(session->screen, &session->frame);
}

void session_update_sound(struct session *session)
{
    struct sound *sound = ui_sound(session->app->ui);
    if (game_screen_take_refusal(session->screen)) {
        sound_play(sound, CUE_REFUSAL);
    }
    if (game_screen_take_call(session->screen)) {
        sound_play(sound, CUE_SEND);
    }
    if (session->has_shown) {
        sound_follow_game(sound, &session->frame, game_screen_pace(session->screen).paused);
    }
}

static void collect_results(struct session *session)
{
    waker_clear(&session->waker);
    if (pipeline_take(session->pipeline, &session->frame)) {
        session_show_frame(session);
    }
    session_collect_preview(session);
}

static void draw(struct session *session, const struct session_hooks *hooks, struct canvas *canvas)
{
    struct ui_link link = ui_link(session->app->ui);
    game_screen_set_link(session->screen, link.frame_bytes, link.congested);
    game_screen_draw(session->screen, canvas);
    if (hooks->draw != NULL) {
        hooks->draw(hooks->context, session, canvas);
    }
}

static bool offers_keys(const struct session *session, const struct session_hooks *hooks)
{
    return hooks->works_in_windows || !game_screen_has_window(session->screen);
}

static struct focus focus_of(const struct session *session, const struct session_hooks *hooks)
{
    struct focus focus = game_screen_focus(session->screen);
    bool is_hooked = hooks->focus != NULL && offers_keys(session, hooks);
    return is_hooked ? hooks->focus(hooks->context, focus) : focus;
}

static void press(struct session *session, const struct session_hooks *hooks, struct key key)
{
    if (hooks->press == NULL || !offers_keys(session, hooks) ||
        !hooks->press(hooks->context, session, key)) {
        game_screen_press(session->screen, key);
    }
}

void session_pause(struct session *session)
{
    struct game_pace pace = game_screen_pace(session->screen);
    pace.paused = true;
    game_screen_set_pace(session->screen, pace);
}

static void hide(struct session *session, const struct session_hooks *hooks)
{
    session_pause(session);
    if (hooks->hide != NULL) {
        hooks->hide(hooks->context, session);
    }
}

static void after_event(struct session *session, const struct session_hooks *hooks)
{
    if (hooks->refresh != NULL) {
        hooks->refresh(hooks->context, session);
    }
    session_update_sound(session);
    handle_requests(session);
    if (session->wants_to_leave) {
        session->is_done = hooks->may_leave == NULL || hooks->may_leave(hooks->context, session);
        session->sequel = session->is_done ? session->sequel : SEQUEL_NONE;
        session->wants_to_leave = false;
        handle_requests(session);
    }
    session_serve_preview(session);
}

static void loop(struct session *session, const struct session_hooks *hooks)
{
    collect_results(session);
    game_screen_set_pace(session->screen, session->first_pace);
    send_pace(session, session->first_pace);
    after_event(session, hooks);
    while (!session->is_done) {
        struct ui_event event =
            ui_next_for(session->app->ui, focus_of(session, hooks), session->waker.read_descriptor,
                        pipeline_deadline_ms(session->pipeline));
        switch (event.kind) {
        case UI_DRAW:
            draw(session, hooks, event.canvas);
            pipeline_want_frame_at(session->pipeline, ui_show_now(session->app->ui));
            continue;
        case UI_KEY:
            press(session, hooks, event.key);
            break;
        case UI_WAKE:
        case UI_DEADLINE:
            collect_results(session);
            break;
        case UI_HIDDEN:
            hide(session, hooks);
            break;
        case UI_QUIT:
            return;
        }
        after_event(session, hooks);
    }
}

bool session_start_path(struct session *session, struct error *error)
{
    session->path = session->app->threaded ? path_thread_start(&session->waker, error) : NULL;
    return session->path != NULL || !session->app->threaded;
}

void session_stop_path(struct session *session)
{
    struct preview *preview = session->path != NULL ? path_thread_stop(session->path) : NULL;
    if (preview != NULL) {
        game_screen_give_preview(session->screen, preview);
    }
    session->path = NULL;
}

bool session_run(struct session *session, const struct driver *driver,
                 const struct session_hooks *hooks, struct error *error)
{
    if (!session_start_path(session, error)) {
        return false;
    }
    session->hooks = hooks;
    session->pipeline = pipeline_start(driver, session->path, &session->waker, error);
    bool started = session->pipeline != NULL;
    if (started) {
        loop(session, hooks);
        pipeline_stop(session->pipeline);
    }
    session_stop_path(session);
    session->pipeline = NULL;
    return started;
}
