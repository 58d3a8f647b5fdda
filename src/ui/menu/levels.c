/* Runs a page of levels: reads them and the player's medals, and plays one after another. */
#include "view/menu/levels.h"
#include <string.h>

#include "base/text.h"
#include "core/game.h"
#include "store/careers.h"
#include "store/game_list.h"
#include "store/game_options.h"
#include "store/level_files.h"
#include "ui/menu/pages.h"
#include "ui/play.h"

struct level_browser {
    const struct app *app;
    bool is_shipped;
    struct file_list paths;
    struct game_list saves;
    struct levels_page view;

    /* The level that is selected. */
    int32_t loaded; /* its index, or NONE */
    struct game_options game;
    struct board *board; /* NULL if it cannot be read */
    struct error fault;
};

static void unload(struct level_browser *browser)
{
    board_free(browser->board);
    game_options_free(&browser->game);
    browser->board = NULL;
}

static void load_selected(struct level_browser *browser)
{
    struct page *page = &browser->view.page;
    if (page->list.count == 0) {
        return;
    }
    if (browser->loaded != page->list.selected) {
        struct game_options *game = &browser->game;
        unload(browser);
        browser->loaded = page->list.selected;
        *game = (struct game_options){.setup = setup_default()};
        if (game_options_load_level(game, browser->paths.paths[browser->loaded],
                                    browser->app->content, &browser->fault)) {
            browser->board = game_start(&game->setup, &game->loader.content);
        }
    }
    if (browser->board == NULL) {
        error_format(&page->error, "%s",
                     ui_is_kiosk(browser->app->ui) ? "This level has a fault."
                                                   : browser->fault.text);
    }
}

/* A game that has gone on past its win is no longer an attempt at the level. */
static const struct summary *find_save(const struct game_list *saves, const char *level)
{
    for (int32_t i = 0; i < saves->count; i++) {
        const struct summary *save = &saves->entries[i].summary;
        if (strcmp(save->level, level) == 0 && !save->extended) {
            return save;
        }
    }
    return NULL;
}

static void read_records(struct level_browser *browser)
{
    struct levels_page *view = &browser->view;
    struct career career = {0};
    careers_read(app_store(browser->app), &career, &view->page.error);
    if (browser->app->has_store) {
        game_list_read(&browser->app->store, STORE_SAVES, &browser->saves, &view->page.error);
    }
    for (int32_t i = 0; i < browser->paths.count; i++) {
        char name[LEVEL_NAME_BYTES];
        char key[SUMMARY_NAME_BYTES];
        level_file_name(name, browser->paths.paths[i]);
        text_format(key, sizeof key, "%s%s", browser->is_shipped ? "" : SUMMARY_OWN_LEVEL, name);
        const struct level_record *record = career_find_level(&career, key);
        view->levels[i].record = record != NULL ? *record : (struct level_record){0};
        view->levels[i].save = find_save(&browser->saves, key);
    }
    levels_page_refresh(view, career_opens_all(&career, ui_settings(browser->app->ui)));
    career_free(&career);
}

static void draw_page(void *context, struct canvas *canvas)
{
    struct level_browser *browser = context;
    load_selected(browser);
    levels_page_draw(&browser->view, browser->board, ui_settings(browser->app->ui), canvas);
}

static bool resume(const struct app *app, const struct summary *save, const char *next_title,
                   bool *wants_next, struct error *error)
{
    struct local_game *local = local_game_new(
        &(struct local_game_options){.store = &app->store, .progress = &app->progress});
    bool done = local_game_continue(local, save, error)
                    ? play_in_series(app, local, next_title, wants_next, error)
                    : ui_has_stopped_work(app->ui);
    local_game_free(local);
    return done;
}

/* If the level has a save, the player is asked whether to go on with that. */
static bool play_selected(struct level_browser *browser, bool *wants_next, struct error *error)
{
    static const struct list_item answers[] = {{.label = "Go on with it"},
                                               {.label = "Start afresh"}};
    struct dialog question = {.title = "You have a game of this level under way",
                              .items = answers,
                              .list.count = COUNT_OF(answers)};
    int32_t selected = browser->view.page.list.selected;
    const struct listed_level *level = &browser->view.levels[selected];
    const char *next_title = selected + 1 < browser->paths.count ? level[1].title : NULL;
    *wants_next = false;
    if (level->save != NULL && !ui_run_dialog(browser->app->ui, &question, draw_page, browser)) {
        return true;
    }
    return level->save != NULL && question.list.selected == 0
               ? resume(browser->app, level->save, next_title, wants_next, error)
               : play_level(browser->app, browser->paths.paths[selected], next_title, wants_next,
                            error);
}

/* A win leads on to the next, until the player leaves. */
static bool play_from_selected(struct level_browser *browser, struct error *error)
{
    bool done = true;
    for (bool goes_on = true; goes_on; browser->view.page.list.selected += goes_on) {
        done = play_selected(browser, &goes_on, error);
        read_records(browser);
    }
    return done;
}

static bool browse(struct level_browser *browser, struct error *error)
{
    struct ui *ui = browser->app->ui;
    struct levels_page *view = &browser->view;
    int32_t action = KEYMAP_NO_ACTION;
    while (action != LIST_BACK && !ui_is_quitting(ui)) {
        struct ui_event event = ui_next(ui, UI_NO_DESCRIPTOR, UI_NO_DEADLINE);
        action = event.kind == UI_KEY ? levels_page_press(view, ui_settings(ui), event.key)
                                      : KEYMAP_NO_ACTION;
        if (event.kind == UI_DRAW) {
            draw_page(browser, event.canvas);
        } else if (action == LIST_CHOOSE && !play_from_selected(browser, error)) {
            if (ui_is_quitting(ui)) {
                return false;
            }
            view->page.error = *error;
        }
    }
    return true;
}

/* A fault in the folder's order or its chart is shown, and its levels can still be played. */
static bool run(struct level_browser *browser, const char *title, const char *folder,
                struct error *error)
{
    struct levels_page *view = &browser->view;
    struct error fault = {""};
    level_files_list(folder, &browser->paths, &fault);
    levels_page_init(view, title, browser->paths.count);
    view->page.error = fault;
    level_files_read_chart(folder, browser->paths.count, &view->chart, &view->page.error);
    for (int32_t i = 0; i < browser->paths.count; i++) {
        view->statuses[i].medal_count =
            level_files_skim(browser->paths.paths[i], view->levels[i].title);
    }
    read_records(browser);
    levels_page_select_next(view);
    browser->loaded = NONE;
    bool done = browse(browser, error);
    unload(browser);
    levels_page_free(view);
    game_list_free(&browser->saves);
    file_list_free(&browser->paths);
    return done;
}

bool levels_open_folder(const struct app *app, const char *title, const char *folder,
                        struct error *error)
{
    return run(&(struct level_browser){.app = app}, title, folder, error);
}

static bool open_shipped(const struct app *app, const char *title, enum level_kind kind,
                         struct error *error)
{
    char folder[FILE_PATH_BYTES];
    struct app unmodded = *app;
    unmodded.content = NULL;
    return level_files_find_shipped(folder, kind, error) &&
           run(&(struct level_browser){.app = &unmodded, .is_shipped = true}, title, folder, error);
}

bool levels_open_campaign(const struct app *app, struct error *error)
{
    return open_shipped(app, "CAMPAIGN", LEVEL_ORDINARY, error);
}

bool levels_open_puzzles(const struct app *app, struct error *error)
{
    return open_shipped(app, "PUZZLES", LEVEL_PUZZLE, error);
}
