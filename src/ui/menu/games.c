/* Runs the lists of saves and replays: reads them, and opens or deletes a game. */
#include <inttypes.h>

#include "base/text.h"
#include "runtime/resume_file.h"
#include "store/game_list.h"
#include "store/replay_file.h"
#include "sys/clock.h"
#include "ui/menu/pages.h"
#include "ui/play.h"
#include "ui/viewer.h"
#include "view/menu/games.h"

struct game_browser {
    const struct app *app;
    struct games_page view;
    struct game_list files;
};

static void read_games(struct game_browser *browser)
{
    const struct app *app = browser->app;
    struct games_page *view = &browser->view;
    if (app->has_store) {
        game_list_read(&app->store, view->kind == GAMES_SAVES ? STORE_SAVES : STORE_REPLAYS,
                       &browser->files, &view->page.error);
    }
    if (app->has_store && view->kind == GAMES_REPLAYS) {
        game_list_describe_matches(&app->store, &browser->files);
    }
    games_page_reset(view, browser->files.count);
    for (int32_t i = 0; i < view->count; i++) {
        struct listed_game *game = &view->games[i];
        game->summary = &browser->files.entries[i].summary;
        struct date date = clock_local_date(game->summary->played_seconds);
        text_format(game->date, sizeof game->date,
                    "%04" PRId32 "-%02" PRId32 "-%02" PRId32 " %02" PRId32 ":%02" PRId32, date.year,
                    date.month, date.day, date.hour, date.minute);
    }
}

bool games_resume(const struct app *app, const struct summary *saved, struct error *error)
{
    struct local_game *local = local_game_new(
        &(struct local_game_options){.store = &app->store, .progress = &app->progress});
    bool done = local_game_continue(local, saved, error) ? play_resumed(app, local, error)
                                                         : ui_has_stopped_work(app->ui);
    local_game_free(local);
    return done;
}

static bool watch(const struct app *app, const char *path, struct error *error)
{
    struct replay_file *file = replay_file_open(path, NULL, &app->progress, error);
    bool done = file != NULL ? viewer_run(app, &file->replay, (struct viewer_start){0}, error)
                             : ui_has_stopped_work(app->ui);
    replay_file_close(file);
    return done;
}

/* The recording of a match in progress shows every rival's secrets, and its host needs it. */
static bool check_not_live(const struct store *store, const char *game, struct error *error)
{
    return saved_match_state(store, game) != SAVED_MATCH_LIVE ||
           error_set(error, "That match is still being played.");
}

static bool open_selected(const struct game_browser *browser, struct error *error)
{
    const struct app *app = browser->app;
    const struct summary *game = games_page_selected(&browser->view);
    if (browser->view.kind == GAMES_SAVES) {
        return games_resume(app, game, error);
    }
    char path[FILE_PATH_BYTES];
    return check_not_live(&app->store, game->game, error) &&
           store_game_path(&app->store, STORE_REPLAYS, game->game, path, error) &&
           watch(app, path, error);
}

static bool delete_selected(const struct game_browser *browser, struct error *error)
{
    const struct store *store = &browser->app->store;
    const char *name = games_page_selected(&browser->view)->game;
    return browser->view.kind == GAMES_SAVES
               ? save_delete(store, name, error)
               : check_not_live(store, name, error) &&
                     (!game_list_is_best(store, name) ||
                      error_set(
                          error,
                          "That is one of your bests, which anyone may watch from the tables.")) &&
                     game_list_remove(store, STORE_REPLAYS, name, error);
}

static bool browse(struct game_browser *browser, struct error *error)
{
    struct ui *ui = browser->app->ui;
    struct games_page *view = &browser->view;
    enum games_request request = GAMES_REQUEST_NONE;
    while (request != GAMES_REQUEST_LEAVE && !ui_is_quitting(ui)) {
        struct ui_event event =
            ui_next_for(ui, games_page_focus(view), UI_NO_DESCRIPTOR, UI_NO_DEADLINE);
        if (event.kind == UI_DRAW) {
            games_page_draw(view, ui_settings(ui), event.canvas);
        }
        if (event.kind != UI_KEY) {
            continue;
        }
        request = games_page_press(view, ui_settings(ui), event.key);
        if (request == GAMES_REQUEST_OPEN) {
            bool went_well = open_selected(browser, error);
            if (ui_is_quitting(ui) || (went_well && view->kind == GAMES_SAVES)) {
                return went_well;
            }
            view->page.error = went_well ? view->page.error : *error;
            read_games(browser);
        } else if (request == GAMES_REQUEST_DELETE) {
            delete_selected(browser, &view->page.error);
            read_games(browser);
        }
    }
    return true;
}

static bool run(const struct app *app, enum games_kind kind, struct error *error)
{
    struct game_browser browser = {.app = app};
    games_page_init(&browser.view, kind);
    browser.view.file_suffix = STORE_REPLAY_SUFFIX;
    read_games(&browser);
    bool is_only_save = kind == GAMES_SAVES && browser.view.count == 1;
    bool done = is_only_save ? open_selected(&browser, error) : browse(&browser, error);
    games_page_free(&browser.view);
    game_list_free(&browser.files);
    return done;
}

bool games_continue(const struct app *app, struct error *error)
{
    return run(app, GAMES_SAVES, error);
}

bool games_replays(const struct app *app, struct error *error)
{
    return run(app, GAMES_REPLAYS, error);
}
