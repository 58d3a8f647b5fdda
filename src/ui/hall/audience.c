#include "ui/hall/audience.h"

#include "runtime/hall_link.h"
#include "view/replay/live_bar.h"

void audience_open(struct audience_state *audience, const struct app *app, struct local_game *local)
{
    *audience =
        (struct audience_state){.app = app,
                                .status = app->hall != NULL ? ui_hall_status(app->ui) : NULL,
                                .is_daily = local->summary.daily};
    local->hall = ui_settings(app->ui)->is_private ? NULL : app->hall;
    if (audience->status != NULL) {
        audience->earlier_activity = ui_set_activity(app->ui, "playing");
        live_chat_init(&audience->chat, ui_settings(app->ui), &audience->status->game_chat, true);
        text_format(audience->hint.text, sizeof audience->hint.text, "%s chat",
                    live_chat_key(&audience->chat).text);
    }
}

void audience_close(struct audience_state *audience)
{
    if (audience->status != NULL) {
        hall_link_stop_publishing(audience->app->hall);
        ui_set_activity(audience->app->ui, audience->earlier_activity);
    }
}

void audience_refresh(struct audience_state *audience, struct session *session)
{
    if (audience->status == NULL) {
        return;
    }
    hall_link_set_activity(audience->app->hall,
                           live_activity(session->frame.board, audience->is_daily).text);
    struct game_screen_overrides *overrides = game_screen_overrides(session->screen);
    overrides->watcher_count = audience->status->watcher_count;
    audience->can_chat = audience->can_chat || overrides->watcher_count > 0;
    overrides->extra_hints = overrides->watcher_count > 0 ? audience->hint.text : NULL;
    overrides->keys = audience->can_chat ? &audience->chat.keymap : NULL;
    live_chat_log(&audience->chat, session->screen);
}

static void opt_out(const struct audience_state *audience, struct session *session)
{
    struct ui *ui = audience->app->ui;
    session_handle_custom(session, LOCAL_GAME_UNPUBLISH, 0);
    hall_link_refuse_watchers(audience->app->hall);

    struct settings settings = *ui_settings(ui);
    struct error line;
    settings.is_private = true;
    if (ui_change_settings(ui, &settings, &line)) {
        game_screen_log(session->screen, COLOUR_SKY,
                        "Nobody can watch your games now. Options can allow it again.");
    } else {
        error_format(&line, "Nobody can watch, until you log out: %s", line.text);
        game_screen_log(session->screen, COLOUR_RED, line.text);
    }
}

/* The game is paused while a line is typed, since the keys cannot defend it. */
bool audience_press(struct audience_state *audience, struct session *session, struct key key)
{
    if (!audience->can_chat) {
        return false;
    }
    bool was_typing = audience->chat.is_typing;
    enum live_chat_outcome outcome = live_chat_press(&audience->chat, key);
    struct game_pace pace = game_screen_pace(session->screen);
    if (audience->chat.is_typing != was_typing) {
        audience->was_paused = was_typing ? audience->was_paused : pace.paused;
        pace.paused = !was_typing || audience->was_paused;
        game_screen_set_pace(session->screen, pace);
    }
    if (outcome == LIVE_CHAT_SAY) {
        hall_link_say_in_game(audience->app->hall, audience->chat.field.text);
    } else if (outcome == LIVE_CHAT_OPT_OUT) {
        opt_out(audience, session);
    }
    return outcome != LIVE_CHAT_UNUSED;
}

struct focus audience_focus(const struct audience_state *audience, struct focus game)
{
    return audience->can_chat ? live_chat_focus(&audience->chat, game) : game;
}

void audience_draw(const struct audience_state *audience, const struct session *session,
                   struct canvas *canvas)
{
    live_chat_draw(&audience->chat, session->screen, canvas);
}
