#include "ui/play.h"

#include <string.h>

#include "core/game.h"
#include "store/content_files.h"
#include "store/game_options.h"
#include "store/level_files.h"
#include "ui/session.h"
#include "view/game/story.h"
#include "view/game/unsaved.h"

struct play {
    struct local_game *local;
    struct story story;            /* with no level in an ordinary game */
    const char *next_title;        /* of the next game of a series, or NULL */
    struct autosave_status status; /* as last shown */
    bool has_begun;
    bool
        warns_of_hint; /* the game has something to lose by one, and the player is yet to be told */
};

static void show_saving(struct play *play, struct session *session)
{
    struct error before = play->status.failure;
    const struct autosave_status *status = &play->status;
    autosave_status(play->local->autosave, &play->status);
    bool is_lost = autosave_status_is_lost(status);
    if (strcmp(status->failure.text, before.text) != 0) {
        game_screen_log_saving(session->screen, status->failure.text, is_lost);
    }
    struct game_screen_overrides *overrides = game_screen_overrides(session->screen);
    overrides->save_failure = is_lost ? status->failure.text : NULL;
    bool is_untouched = local_game_is_untouched(
        &play->local->options, game_screen_board(session->screen), &session->frame.notes);
    overrides->quit_question = is_untouched ? "Leave? There is nothing to save yet." : NULL;
    overrides->replay_path = !status->is_finished || status->path[0] == '\0' ? NULL
                             : ui_is_kiosk(session->app->ui)                 ? GAME_REPLAY_IN_MENU
                                                                             : status->path;
}

static void offer_sequels(const struct play *play, struct session *session)
{
    bool is_won = game_screen_board(session->screen)->state.outcome == OUTCOME_WON;
    game_screen_overrides(session->screen)->next_game = is_won ? play->next_title : NULL;
}

static void refresh(void *context, struct session *session)
{
    struct play *play = context;
    const char *warning = play->local->warning.text;
    if (!play->has_begun && warning[0] != '\0') {
        game_screen_log(session->screen, COLOUR_RED, warning);
    }
    play->has_begun = true;
    show_saving(play, session);
    offer_sequels(play, session);
    if (play->story.level != NULL) {
        story_refresh(&play->story, session->screen);
        if (play->story.level->kind == LEVEL_TUTORIAL && story_is_over(&play->story)) {
            session->is_done = true;
            session->sequel = SEQUEL_NEXT;
        }
    }
}

static void switch_mouse_on(struct session *session)
{
    struct settings settings = *ui_settings(session->app->ui);
    struct error cause;
    settings.mouse = true;
    if (!ui_change_settings(session->app->ui, &settings, &cause)) {
        struct error line;
        error_format(&line, "The mouse is on for now only: %s", cause.text);
        game_screen_reply(session->screen, COLOUR_RED, line.text);
    }
}

static bool press(void *context, struct session *session, struct key key)
{
    struct play *play = context;
    if (!story_press(&play->story, session->screen, key)) {
        return false;
    }
    if (play->story.wants_mouse) {
        switch_mouse_on(session);
    }
    return true;
}

static bool may_hint(void *context, struct session *session)
{
    struct play *play = context;
    if (play->warns_of_hint) {
        play->warns_of_hint = false;
        game_screen_reply(
            session->screen, COLOUR_GOLD,
            "A hinted game does not rank or earn extra medals. Ask again to take one.");
        return false;
    }
    pipeline_send(session->pipeline, &(struct pipeline_request){.kind = PIPELINE_CUSTOM,
                                                                .code = LOCAL_GAME_MARK_HINTED});
    return true;
}

/* Saves and waits, because the process may be about to stop, and with it the thread that writes. */
static void save_now(void *context, struct session *session)
{
    struct play *play = context;
    session_handle_custom(session, LOCAL_GAME_SAVE, 0);
    autosave_retry(play->local->autosave);
    show_saving(play, session);
}

static void draw_game(void *context, struct canvas *canvas)
{
    game_screen_draw(context, canvas);
}

static bool may_leave(void *context, struct session *session)
{
    struct play *play = context;
    for (int32_t tries = 0;; tries++) {
        session_pause(session);
        save_now(play, session);
        if (!autosave_status_is_lost(&play->status)) {
            return true;
        }
        struct unsaved_question question;
        unsaved_question_init(&question, play->status.failure.text, tries);
        if (!ui_run_dialog(session->app->ui, &question.dialog, draw_game, session->screen)) {
            return false;
        }
        if (question.dialog.list.selected != UNSAVED_RETRY) {
            return question.dialog.list.selected == UNSAVED_LEAVE;
        }
    }
}

static bool run(const struct app *app, struct play play, enum sequel *sequel, struct error *error)
{
    struct local_game *local = play.local;
    struct session session;
    if (!session_open(&session, app, local->options.bot != NULL ? GAME_WATCHED : GAME_PLAYED,
                      error)) {
        return false;
    }
    session.first_pace.paused = local->options.bot == NULL && local->match->tick > 0;
    game_screen_overrides(session.screen)->can_try_again = local_game_can_restart(local);
    play.story.level = local->options.bot == NULL ? local->match->setup.level : NULL;
    play.warns_of_hint = local->summary.ranked && local->options.store != NULL;

    bool done = local_game_start(local, app->threaded, &session.waker, error);
    if (done) {
        struct session_hooks hooks = {.context = &play,
                                      .refresh = refresh,
                                      .press = press,
                                      .hide = save_now,
                                      .may_hint = may_hint,
                                      .may_leave = may_leave};
        bool ran = session_run(&session, &local->driver, &hooks, error);
        bool saved = local_game_stop(local, error);
        done = ran && saved;
    }
    *sequel = session.sequel;
    session_close(&session);
    story_free(&play.story);
    return done;
}

bool play_in_series(const struct app *app, struct local_game *local, const char *next_title,
                    bool *wants_next, struct error *error)
{
    enum sequel sequel = SEQUEL_NONE;
    bool done;
    do {
        done = run(app, (struct play){.local = local, .next_title = next_title}, &sequel, error);
    } while (done && sequel == SEQUEL_RETRY && (done = local_game_restart(local, error)));
    *wants_next = done && sequel == SEQUEL_NEXT;
    return done;
}

bool play_local_game(const struct app *app, struct local_game *local, struct error *error)
{
    bool wants_next;
    return play_in_series(app, local, NULL, &wants_next, error);
}

bool play_setup(const struct app *app, const struct setup *setup, bool is_daily,
                struct error *error)
{
    struct content_loader loader = {0};
    if (!content_files_load(&loader, app->content, error)) {
        return false;
    }
    struct local_game *local =
        local_game_new(&(struct local_game_options){.store = app_store(app),
                                                    .content = app->content,
                                                    .ranked = setup->map.letters == NULL,
                                                    .daily = is_daily,
                                                    .skips_untouched = true});
    struct setup prepared = setup_copy(setup);
    bool done = game_prepare(&prepared, &loader.content, error) &&
                local_game_begin(local, &prepared, &loader, error) &&
                play_local_game(app, local, error);
    local_game_free(local);
    setup_free(&prepared);
    content_loader_free(&loader);
    return done;
}

bool play_map(const struct app *app, const struct map *map, struct error *error)
{
    struct setup setup = setup_default();
    setup.seed = game_options_fresh_seed();
    setup.map = *map; /* only read, and not freed here */
    return play_setup(app, &setup, false, error);
}

bool play_take_over(const struct app *app, const struct replay *replay, int32_t tick,
                    struct error *error)
{
    struct local_game *local =
        local_game_new(&(struct local_game_options){.store = app_store(app)});
    bool done = local_game_take_over(local, replay, tick, error)
                    ? play_local_game(app, local, error)
                    : ui_has_stopped_work(app->ui);
    local_game_free(local);
    return done;
}

bool play_level(const struct app *app, const char *path, const char *next_title, bool *wants_next,
                struct error *error)
{
    struct game_options game = {.setup = setup_default()};
    *wants_next = false;
    if (!game_options_load_level(&game, path, app->content, error)) {
        return false;
    }
    bool is_kept = game.setup.level->kind != LEVEL_TUTORIAL;
    struct local_game *local =
        local_game_new(&(struct local_game_options){.store = is_kept ? app_store(app) : NULL,
                                                    .content = app->content,
                                                    .ranked = true,
                                                    .skips_untouched = is_kept});
    bool done = local_game_begin(local, &game.setup, &game.loader, error) &&
                play_in_series(app, local, next_title, wants_next, error);
    local_game_free(local);
    game_options_free(&game);
    return done;
}

bool tutorial_run(const struct app *app, struct error *error)
{
    struct file_list chapters = {0};
    bool done = level_files_list_shipped(LEVEL_TUTORIAL, &chapters, error);
    bool goes_on = done;
    for (int32_t i = 0; goes_on && i < chapters.count; i++) {
        done = play_level(app, chapters.paths[i], NULL, &goes_on, error);
    }
    file_list_free(&chapters);
    return done;
}
