#include "ui/play.h"

#include <string.h>

#include "core/game.h"
#include "runtime/solo_driver.h"
#include "store/content_files.h"
#include "store/game_options.h"

struct play {
    struct solo_driver driver;
    struct session_hooks guest;
    struct error told; /* the trouble that the player last heard of */
    bool has_begun;
    char replay_path[FILE_PATH_BYTES];
};

static void report_saving(struct play *play, struct game_screen *screen)
{
    struct error trouble = {{0}};
    bool has_failed = autosave_trouble(play->driver.autosave, &trouble);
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
    const char *warning = play->driver.solo->warning.text;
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
    session_order(session, 0, 0);
    pipeline_await(session->pipeline);
    autosave_await(play->driver.autosave);
}

/* A kiosk's players can reach their replays through the menu alone. */
static const char *name_replay(struct play *play, const struct user *user, const struct solo *solo)
{
    struct error ignored;
    if (write_lock_is_held(&solo->file)) {
        return solo->file.path;
    }
    if (!write_lock_is_held(&solo->save.write_lock) ||
        !store_game_path(solo->save.store, STORE_REPLAYS, solo->save.game, play->replay_path,
                         &ignored)) {
        return NULL;
    }
    return ui_is_kiosk(user->ui) ? "in the menu, under Replays" : play->replay_path;
}

bool play_solo(const struct user *user, struct solo *solo, const struct session_hooks *guest,
               struct error *error)
{
    struct session session;
    if (!session_open(&session, user, solo->options.bot != NULL ? GAME_WATCHED : GAME_PLAYED,
                      error)) {
        return false;
    }
    struct play play = {.guest = guest != NULL ? *guest : (struct session_hooks){0}};
    struct session_hooks hooks = {&play, refresh, press, draw, hide};
    game_screen_overrides(session.screen)->replay_path = name_replay(&play, user, solo);
    session.first_pace.paused = solo->options.bot == NULL && solo->match->tick > 0;

    bool done = solo_driver_start(&play.driver, solo, user->threaded, &session.waker, error);
    if (done) {
        bool ran = session_run(&session, &play.driver.driver, &hooks, error);
        bool saved = solo_driver_stop(&play.driver, error) ||
                     error_set(error, "the game was not saved: %s", error->text);
        done = ran && saved;
    }
    session_close(&session);
    return done;
}

bool play_setup(const struct user *user, const struct setup *setup, bool is_daily,
                struct error *error)
{
    struct content_loader loader = {0};
    if (!content_files_load(&loader, NULL, error)) {
        return false;
    }
    struct solo *solo = solo_new(&(struct solo_options){
        .store = user_store(user), .ranked = setup->map.letters == NULL, .daily = is_daily});
    struct setup prepared = setup_copy(setup);
    bool done = game_prepare(&prepared, &loader.content, error) &&
                solo_begin(solo, &prepared, &loader, error) && play_solo(user, solo, NULL, error);
    solo_free(solo);
    setup_free(&prepared);
    content_loader_free(&loader);
    return done;
}

bool play_map(const struct user *user, const struct map *map, struct error *error)
{
    struct setup setup = setup_default();
    setup.seed = game_options_fresh_seed();
    setup.map = *map; /* only read, and not freed here */
    return play_setup(user, &setup, false, error);
}

bool play_take_over(const struct user *user, const struct replay *replay, int32_t tick,
                    struct error *error)
{
    struct solo *solo = solo_new(&(struct solo_options){.store = user_store(user)});
    bool done = solo_take_over(solo, replay, tick, error) && play_solo(user, solo, NULL, error);
    solo_free(solo);
    return done;
}
