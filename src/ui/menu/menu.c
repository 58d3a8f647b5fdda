#include "ui/menu/menu.h"

#include <inttypes.h>

#include "base/text.h"
#include "store/content_files.h"
#include "store/game_list.h"
#include "ui/lab/menu.h"
#include "ui/menu/pages.h"
#include "ui/play.h"
#include "ui/ui.h"
#include "view/guide/guide.h"
#include "view/menu/title.h"
#include "view/options/screen.h"

enum entry_name {
    MENU_CONTINUE,
    MENU_TUTORIAL,
    MENU_NEW_GAME,
    MENU_DAILY,
    MENU_LAB,
    MENU_MULTIPLAYER,
    MENU_REPLAYS,
    MENU_SCORES,
    MENU_GUIDE,
    MENU_OPTIONS,
    MENU_QUIT,
    MENU_COUNT,
};

static const struct {
    const char *label;
    const char *about;
    bool (*open)(const struct app *app, struct error *error);
} entries[MENU_COUNT] = {
    [MENU_CONTINUE] = {"Continue", "Go on from the very tick at which you left.", games_continue},
    [MENU_TUTORIAL] = {"Tutorial",
                       "New here? Learn towers, mazes, camps and tiles in five minutes.",
                       tutorial_run},
    [MENU_NEW_GAME] = {"New game",
                       "Build a maze on an island, or lay the road itself, tile by tile.",
                       new_game_open},
    [MENU_DAILY] = {"Daily", "Today's island and waves, the same for everybody.", new_game_daily},
    [MENU_LAB] = {"Lab",
                  "See how the enemy finds its way: step through six searches, take a lesson, or "
                  "draw a map and play it.",
                  lab_open},
    [MENU_MULTIPLAYER] = {"Multiplayer",
                          "Up to sixteen boards from one seed. Send monsters at your rivals; the "
                          "last base standing wins.",
                          multiplayer_open},
    [MENU_REPLAYS] = {"Replays",
                      "Watch any game that you finished, and take over where it went wrong.",
                      games_replays},
    [MENU_SCORES] = {"Scores", "The best runs, each with its replay.", games_scores},
    [MENU_GUIDE] = {"Guide", "Every tower, enemy, boss and relic, with the numbers.", guide_run},
    [MENU_OPTIONS] = {"Options", "Palette, effects, frame rate, mouse and keys.", options_run},
    [MENU_QUIT] = {"Quit", "The walls will keep until you are back.", NULL},
};

struct menu {
    struct page page;
    struct list_item items[MENU_COUNT];
    char progress[SUMMARY_WORD_BYTES];
};

static bool has_finished_a_game(const struct app *app)
{
    char replays[FILE_PATH_BYTES];
    store_list_path(&app->store, STORE_REPLAYS, replays);
    return app->has_store && file_describe(replays).kind == FILE_FOLDER;
}

/* Brings the entries up to date with the store, and returns the one most likely to be wanted. */
static enum entry_name survey(struct menu *menu, const struct app *app)
{
    struct game_list saves = {0};
    struct error ignored;
    if (app->has_store) {
        game_list_read(&app->store, STORE_SAVES, &saves, &ignored);
    }
    for (int32_t i = 0; i < MENU_COUNT; i++) {
        menu->items[i] = (struct list_item){.label = entries[i].label};
    }
    menu->progress[0] = '\0';
    if (saves.count > 1) {
        text_format(menu->progress, sizeof menu->progress, "%" PRId32 " saves", saves.count);
    } else if (saves.count == 1) {
        text_format(menu->progress, sizeof menu->progress, "wave %" PRId32,
                    saves.entries[0].summary.wave);
    }
    menu->items[MENU_CONTINUE].detail = menu->progress;
    menu->items[MENU_CONTINUE].dimmed = saves.count == 0;
    enum entry_name likely = saves.count > 0            ? MENU_CONTINUE
                             : has_finished_a_game(app) ? MENU_NEW_GAME
                                                        : MENU_TUTORIAL;
    game_list_free(&saves);
    return likely;
}

bool menu_run(const struct app *app, struct error *error)
{
    struct menu menu = {
        .page = {.list.count = MENU_COUNT, .choose_hint = "choose", .back_hint = "quit"}};
    struct page *page = &menu.page;
    page->items = menu.items;
    page->subtitle = ui_is_kiosk(app->ui) ? app->store.player : "version " PACKAGE_VERSION;
    page->list.selected = (int32_t)survey(&menu, app);
    while (!ui_is_quitting(app->ui)) {
        struct ui_event event = ui_next(app->ui, UI_NO_DESCRIPTOR, UI_NO_DEADLINE);
        if (event.kind == UI_DRAW) {
            page->help = entries[page->list.selected].about;
            title_draw(page, ui_settings(app->ui), event.canvas);
        }
        if (event.kind != UI_KEY) {
            continue;
        }
        page->error.text[0] = '\0';
        int32_t action = list_press(&page->list, ui_settings(app->ui), event.key);
        if (action == LIST_BACK || (action == LIST_CHOOSE && page->list.selected == MENU_QUIT)) {
            break;
        }
        if (action == LIST_CHOOSE) {
            bool went_well = entries[page->list.selected].open(app, error);
            if (!went_well && ui_is_quitting(app->ui)) {
                return false;
            }
            page->error = went_well ? page->error : *error;
            survey(&menu, app);
            if (went_well && page->list.selected == MENU_TUTORIAL) {
                page->list.selected = MENU_NEW_GAME;
            }
        }
    }
    return true;
}

bool guide_run(const struct app *app, struct error *error)
{
    struct content_loader loader = {0};
    if (!content_files_load(&loader, NULL, error)) {
        return false;
    }
    struct guide guide = {.content = &loader.content};
    bool is_open = true;
    while (is_open && !ui_is_quitting(app->ui)) {
        struct ui_event event = ui_next(app->ui, UI_NO_DESCRIPTOR, UI_NO_DEADLINE);
        if (event.kind == UI_DRAW) {
            guide_draw(&guide, ui_settings(app->ui), event.canvas);
        } else if (event.kind == UI_KEY) {
            is_open = guide_press(&guide, ui_settings(app->ui), event.key);
        }
    }
    content_loader_free(&loader);
    return true;
}

static void store(struct ui *ui, struct options_screen *screen)
{
    struct error cause;
    screen->error.text[0] = '\0';
    if (!ui_change_settings(ui, &screen->settings, &cause)) {
        error_format(&screen->error, "Not saved: %s", cause.text);
    }
}

bool options_run(const struct app *app, struct error *error)
{
    (void)error;
    struct ui *ui = app->ui;
    struct options_screen screen;
    options_init(&screen, ui_settings(ui), all_keymaps, all_keymap_count);
    enum form_outcome outcome = FORM_UNCHANGED;
    while (outcome != FORM_CLOSED && !ui_is_quitting(ui)) {
        struct ui_event event = ui_next(ui, UI_NO_DESCRIPTOR, UI_NO_DEADLINE);
        outcome = event.kind == UI_KEY ? options_press(&screen, event.key) : FORM_UNCHANGED;
        if (event.kind == UI_DRAW) {
            options_draw(&screen, event.canvas);
        } else if (outcome == FORM_CHANGED) {
            store(ui, &screen);
        }
    }
    return true;
}
