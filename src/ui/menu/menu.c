#include "ui/menu/menu.h"

#include <inttypes.h>

#include "base/text.h"
#include "store/game_list.h"
#include "ui/guide.h"
#include "ui/lab/menu.h"
#include "ui/menu/pages.h"
#include "ui/options.h"
#include "ui/tutorial.h"
#include "view/menu/title.h"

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
    bool (*open)(const struct user *user, struct error *error);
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

static bool has_finished_a_game(const struct user *user)
{
    char replays[FILE_PATH_BYTES];
    store_list_path(&user->store, STORE_REPLAYS, replays);
    return user->has_store && file_describe(replays).kind == FILE_FOLDER;
}

/* Brings the entries up to date with the store, and returns the one most likely to be wanted. */
static enum entry_name survey(struct menu *menu, const struct user *user)
{
    struct game_list saves = {0};
    struct error ignored;
    if (user->has_store) {
        game_list_read(&user->store, STORE_SAVES, &saves, &ignored);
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
    enum entry_name likely = saves.count > 0             ? MENU_CONTINUE
                             : has_finished_a_game(user) ? MENU_NEW_GAME
                                                         : MENU_TUTORIAL;
    game_list_free(&saves);
    return likely;
}

bool menu_run(const struct user *user, struct error *error)
{
    struct menu menu = {
        .page = {.list.count = MENU_COUNT, .choose_hint = "choose", .back_hint = "quit"}};
    struct page *page = &menu.page;
    page->items = menu.items;
    page->subtitle = ui_is_kiosk(user->ui) ? user->store.player : "version " PACKAGE_VERSION;
    page->list.selected = (int32_t)survey(&menu, user);
    while (!ui_is_quitting(user->ui)) {
        struct ui_event event = ui_next(user->ui, UI_NO_DESCRIPTOR, UI_NO_DEADLINE);
        if (event.kind == UI_DRAW) {
            page->help = entries[page->list.selected].about;
            title_draw(page, ui_settings(user->ui), event.canvas);
        }
        if (event.kind != UI_KEY) {
            continue;
        }
        page->error.text[0] = '\0';
        int32_t action = list_press(&page->list, ui_settings(user->ui), event.key);
        if (action == LIST_BACK || (action == LIST_CHOOSE && page->list.selected == MENU_QUIT)) {
            break;
        }
        if (action == LIST_CHOOSE) {
            bool went_well = entries[page->list.selected].open(user, error);
            if (!went_well && ui_is_quitting(user->ui)) {
                return false;
            }
            page->error = went_well ? page->error : *error;
            survey(&menu, user);
            if (went_well && page->list.selected == MENU_TUTORIAL) {
                page->list.selected = MENU_NEW_GAME;
            }
        }
    }
    return true;
}
