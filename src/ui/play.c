#include "ui/play.h"

#include <string.h>

#include "core/game.h"
#include "format/tutorial_file.h"
#include "runtime/local_game.h"
#include "store/content_files.h"
#include "store/game_options.h"
#include "store/shipped.h"
#include "view/game/tutorial_progress.h"

struct play {
    struct local_game_driver driver;
    struct session_hooks guest;
    struct error told; /* the trouble that the player last heard of */
    bool has_begun;
    char replay_path[FILE_PATH_BYTES];
};

static void report_saving(struct play *play, struct game_screen *screen)
{
    struct error trouble = {{0}};
    bool has_failed = autosave_has_failed(play->driver.autosave, &trouble);
    if (strcmp(trouble.text, play->told.text) == 0) {
        return;
    }
    play->told = trouble;
    if (has_failed) {
        /* The cause comes last in the message, after a path that would fill the line. */
        const char *cause = strrchr(trouble.text, ':');
        error_format(&trouble, "NOT SAVED%s. Any earlier save is intact.",
                     cause != NULL ? cause : "");
    }
    game_screen_log(screen, has_failed ? COLOUR_RED : COLOUR_GREEN,
                    has_failed ? trouble.text : "Saving works again.");
}

static void refresh(void *context, struct session *session)
{
    struct play *play = context;
    const char *warning = play->driver.local->warning.text;
    if (!play->has_begun && warning[0] != '\0') {
        game_screen_log(session->screen, COLOUR_RED, warning);
    }
    play->has_begun = true;
    report_saving(play, session->screen);
    if (play->guest.refresh != NULL) {
        play->guest.refresh(play->guest.context, session);
    }
}

static bool press(void *context, struct session *session, struct key key)
{
    const struct play *play = context;
    return play->guest.press != NULL && play->guest.press(play->guest.context, session, key);
}

static void draw(void *context, struct session *session, struct canvas *canvas)
{
    const struct play *play = context;
    if (play->guest.draw != NULL) {
        play->guest.draw(play->guest.context, session, canvas);
    }
}

/* The process may be about to stop, and with it the threads that save. */
static void hide(void *context, struct session *session)
{
    const struct play *play = context;
    session_send_custom(session, 0, 0);
    pipeline_await(session->pipeline);
    autosave_await(play->driver.autosave);
}

/* A kiosk's players can reach their replays through the menu alone. */
static const char *name_replay(struct play *play, const struct app *app,
                               const struct local_game *local)
{
    struct error ignored;
    if (write_lock_is_held(&local->file)) {
        return local->file.path;
    }
    if (!write_lock_is_held(&local->save.write_lock) ||
        !store_game_path(local->save.store, STORE_REPLAYS, local->save.game, play->replay_path,
                         &ignored)) {
        return NULL;
    }
    return ui_is_kiosk(app->ui) ? "in the menu, under Replays" : play->replay_path;
}

bool play_local_game(const struct app *app, struct local_game *local,
                     const struct session_hooks *guest, struct error *error)
{
    struct session session;
    if (!session_open(&session, app, local->options.bot != NULL ? GAME_WATCHED : GAME_PLAYED,
                      error)) {
        return false;
    }
    struct play play = {.guest = guest != NULL ? *guest : (struct session_hooks){0}};
    struct session_hooks hooks = {&play, refresh, press, draw, hide};
    game_screen_overrides(session.screen)->replay_path = name_replay(&play, app, local);
    session.first_pace.paused = local->options.bot == NULL && local->match->tick > 0;

    bool done = local_game_driver_start(&play.driver, local, app->threaded, &session.waker, error);
    if (done) {
        bool ran = session_run(&session, &play.driver.driver, &hooks, error);
        bool saved = local_game_driver_stop(&play.driver, error) ||
                     error_set(error, "the game was not saved: %s", error->text);
        done = ran && saved;
    }
    session_close(&session);
    return done;
}

bool play_setup(const struct app *app, const struct setup *setup, bool is_daily,
                struct error *error)
{
    struct content_loader loader = {0};
    if (!content_files_load(&loader, NULL, error)) {
        return false;
    }
    struct local_game *local = local_game_new(&(struct local_game_options){
        .store = app_store(app), .ranked = setup->map.letters == NULL, .daily = is_daily});
    struct setup prepared = setup_copy(setup);
    bool done = game_prepare(&prepared, &loader.content, error) &&
                local_game_begin(local, &prepared, &loader, error) &&
                play_local_game(app, local, NULL, error);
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
    bool done = local_game_take_over(local, replay, tick, error) &&
                play_local_game(app, local, NULL, error);
    local_game_free(local);
    return done;
}

enum {
    MAX_CHAPTER_BYTES = 1 << 20,
};

static bool load_content(const void *context, struct content_loader *loader, struct error *error)
{
    return content_files_load(loader, context, error);
}

static bool load_map(const void *context, const char *name, enum map_use use, struct map *map,
                     struct error *error)
{
    return map_files_load_named(name, context, use, map, error);
}

static void tutorial_refresh(void *context, struct session *session)
{
    tutorial_progress_refresh(context, session->screen);
    session->is_done = session->is_done || tutorial_progress_is_done(context);
}

static bool tutorial_press(void *context, struct session *session, struct key key)
{
    return tutorial_progress_press(context, session->screen, key);
}

static bool play_chapter(const struct app *app, const char *path, bool *is_finished,
                         struct error *error)
{
    static const struct replay_library library = {.load_content = load_content,
                                                  .load_map = load_map};
    struct buffer text = {0};
    struct replay_header header = {0};
    struct chapter chapter;
    struct tutorial_progress tutorial = {.chapter = &chapter};
    struct session_hooks hooks = {
        .context = &tutorial, .refresh = tutorial_refresh, .press = tutorial_press};
    struct local_game *local = local_game_new(&(struct local_game_options){0});
    bool done = file_read(path, MAX_CHAPTER_BYTES, &text, error) &&
                tutorial_read((struct source){path, buffer_text(&text), text.length}, &library,
                              &header, &chapter, error) &&
                local_game_begin(local, &header.setup, &header.loader, error) &&
                play_local_game(app, local, &hooks, error);
    *is_finished = done && tutorial_progress_is_done(&tutorial);
    local_game_free(local);
    tutorial_progress_free(&tutorial);
    setup_free(&header.setup);
    content_loader_free(&header.loader);
    json_free(header.tune);
    buffer_free(&text);
    return done;
}

bool tutorial_run(const struct app *app, struct error *error)
{
    char folder[FILE_PATH_BYTES];
    struct file_list chapters = {0};
    bool done = shipped_path(folder, "tutorial", error) &&
                folder_walk(folder, ".chapter", &chapters, error);
    bool goes_on = done;
    for (int32_t i = 0; goes_on && i < chapters.count; i++) {
        done = play_chapter(app, chapters.paths[i], &goes_on, error);
    }
    file_list_free(&chapters);
    return done;
}
