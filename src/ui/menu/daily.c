/* Runs the Daily page: reads a day's game, attempt and table, and plays or watches. */
#include "view/menu/daily.h"

#include <stdlib.h>

#include "base/calendar.h"
#include "base/memory.h"
#include "core/daily.h"
#include "core/game.h"
#include "store/careers.h"
#include "store/game_list.h"
#include "store/game_options.h"
#include "store/tables/scores.h"
#include "ui/hall/tables.h"
#include "ui/menu/pages.h"
#include "ui/play.h"

struct daily_browser {
    const struct app *app;
    struct content_loader loader;
    struct career career;
    struct daily_page view;

    /* Of the day on show. */
    struct setup setup;
    struct summary save;
    struct score_tables tables;
};

static void show_day(struct daily_browser *browser, int32_t day)
{
    const struct store *store = app_store(browser->app);
    const struct content *content = &browser->loader.content;
    int32_t digits = (int32_t)calendar_digits(day);
    struct error error = {0};
    setup_free(&browser->setup);
    browser->setup = daily_setup(day, RULES_REVISION, content);
    if (!game_prepare(&browser->setup, content, &error)) {
        map_free(&browser->setup.map);
    }
    if (store != NULL) {
        struct score_filter filter = {.rules = RULES_REVISION,
                                      .day = digits,
                                      .limit = DAILY_MAX_SCORES - 1,
                                      .only_bests = true,
                                      .player = store->player};
        scores_read(store, &filter, &browser->tables, &error);
    }
    bool has_save = game_list_find_attempt(store, digits, &browser->save);
    daily_page_show(&browser->view,
                    &(struct daily_facts){
                        .today = game_options_today(),
                        .day = day,
                        .content = content,
                        .setup = &browser->setup,
                        .career = &browser->career,
                        .save = has_save ? &browser->save : NULL,
                        .table = browser->tables.count > 0 ? &browser->tables.items[0] : NULL,
                    });
    browser->view.page.error = error;
}

/* What keeps the career from being read keeps the table too, and show_day() reports that. */
static void read_all(struct daily_browser *browser, int32_t day)
{
    struct error ignored;
    careers_read(app_store(browser->app), &browser->career, &ignored);
    show_day(browser, day);
}

static bool play(struct daily_browser *browser, struct error *error)
{
    const struct app *app = browser->app;
    const struct summary *save = browser->view.facts.save;
    if (save != NULL) {
        return games_resume(app, save, error);
    }
    if (browser->setup.map.letters == NULL) {
        return error_set(error, "this day's game cannot be played with the installed content");
    }
    struct local_game *local = local_game_new(&(struct local_game_options){
        .store = app_store(app), .ranked = true, .daily = true, .skips_untouched = true});
    bool done = local_game_begin(local, &browser->setup, &browser->loader, error) &&
                play_local_game(app, local, error);
    local_game_free(local);
    return done;
}

static bool watch(const struct daily_browser *browser, struct error *error)
{
    struct table_query replay = {.kind = TABLE_SCORE_REPLAY,
                                 .number = daily_page_selected(&browser->view)->number};
    return tables_open(browser->app, NULL, replay, error);
}

static bool browse(struct daily_browser *browser, struct error *error)
{
    struct ui *ui = browser->app->ui;
    struct daily_page *view = &browser->view;
    enum daily_request request = DAILY_REQUEST_NONE;
    while (request != DAILY_REQUEST_LEAVE && !ui_is_quitting(ui)) {
        struct ui_event event = ui_next(ui, UI_NO_DESCRIPTOR, UI_NO_DEADLINE);
        request = event.kind == UI_KEY ? daily_page_press(view, ui_settings(ui), event.key)
                                       : DAILY_REQUEST_NONE;
        if (event.kind == UI_DRAW) {
            daily_page_draw(view, ui_settings(ui), event.canvas);
        } else if (request == DAILY_REQUEST_DAY) {
            show_day(browser, view->facts.day);
        } else if (request == DAILY_REQUEST_PLAY || request == DAILY_REQUEST_WATCH) {
            bool went_well =
                request == DAILY_REQUEST_PLAY ? play(browser, error) : watch(browser, error);
            if (ui_is_quitting(ui)) {
                return went_well;
            }
            read_all(browser, view->facts.day);
            view->page.error = went_well ? view->page.error : *error;
        }
    }
    return true;
}

/* It takes no mods, since the daily is the same for everybody. */
bool daily_open(const struct app *app, struct error *error)
{
    struct daily_browser *browser;
    MEMORY_NEW(browser, 1);
    browser->app = app;
    bool done = content_files_load(&browser->loader, NULL, error);
    if (done) {
        read_all(browser, game_options_today());
        done = browse(browser, error);
    }
    score_tables_free(&browser->tables);
    setup_free(&browser->setup);
    career_free(&browser->career);
    content_loader_free(&browser->loader);
    free(browser);
    return done;
}
