#include "ui/menu/menu.h"

#include "runtime/hall_link.h"
#include "store/content_files.h"
#include "store/game_list.h"
#include "store/lesson_files.h"
#include "store/mod_list.h"
#include "sys/clock.h"
#include "ui/hall/title_news.h"
#include "ui/lab.h"
#include "ui/level_editor.h"
#include "ui/menu/pages.h"
#include "ui/play.h"
#include "view/guide/guide.h"
#include "view/lab/lab_menu.h"
#include "view/menu/title.h"
#include "view/options/screen.h"

bool guide_run(const struct app *app, struct error *error)
{
    struct content_loader loader = {0};
    if (!content_files_load(&loader, app->content, error)) {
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

/* Plays what the options screen has set. Returns when to look again for a failure of the device. */
static int64_t try_sound(struct sound *sound, struct options_screen *screen)
{
    enum {
        SAMPLE_DANGER = 30,
        POLL_MS = 200
    };
    sound_set_music(sound, options_is_on_music(screen) ? SAMPLE_DANGER : MUSIC_SILENT);
    struct error failure = sound_failure(sound);
    screen->sound_failure.text[0] = '\0';
    if (failure.text[0] != '\0') {
        error_format(&screen->sound_failure, "There is no sound: %s.", failure.text);
    }
    screen->why_no_sound = sound_why_disabled(sound);
    bool is_on = screen->why_no_sound == NULL && settings_have_sound(&screen->settings);
    return is_on ? clock_now_ms() + POLL_MS : UI_NO_DEADLINE;
}

bool options_run(const struct app *app, struct error *error)
{
    (void)error;
    struct ui *ui = app->ui;
    struct options_screen screen;
    options_init(&screen, ui_settings(ui), all_keymaps, all_keymap_count);
    screen.has_hall = app->hall != NULL;
    enum form_outcome outcome = FORM_UNCHANGED;
    while (outcome != FORM_CLOSED && !ui_is_quitting(ui)) {
        int64_t deadline_ms = try_sound(ui_sound(ui), &screen);
        struct ui_event event =
            ui_next_for(ui, options_focus(&screen), UI_NO_DESCRIPTOR, deadline_ms);
        outcome = event.kind == UI_KEY ? options_press(&screen, event.key) : FORM_UNCHANGED;
        if (event.kind == UI_DRAW) {
            options_draw(&screen, event.canvas);
        } else if (outcome == FORM_CHANGED) {
            struct error cause;
            bool has_new_volume = screen.settings.sound != ui_settings(ui)->sound;
            bool is_stored = ui_change_settings(ui, &screen.settings, &cause);
            options_report_save(&screen, is_stored ? NULL : &cause);
            if (screen.settings.is_private) {
                hall_link_refuse_watchers(app->hall);
            }
            if (has_new_volume) {
                sound_play(ui_sound(ui), CUE_UPGRADE);
            }
        }
    }
    sound_set_music(ui_sound(ui), MUSIC_SILENT);
    return true;
}

/* Runs the selected row: the open lab, one of the lessons, or the level editor. */
static void open_lab_row(const struct app *app, struct lab_menu *menu,
                         const struct file_list *lessons)
{
    int32_t row = menu->list.selected;
    struct lesson lesson = {0};
    bool is_saved;
    if (row > lessons->count) {
        level_editor_make(app, NULL, &is_saved, &menu->notice);
        return;
    }
    if (row > 0 && !lesson_files_read(lessons->paths[row - 1], app_lesson_places(app), &lesson,
                                      &menu->notice)) {
        if (ui_is_kiosk(app->ui)) {
            error_format(&menu->notice, "That lesson has a fault, and cannot be opened.");
        }
        return;
    }
    struct lab_outcome outcome =
        lab_session_run(app, (struct lab_options){.lesson = row > 0 ? &lesson : NULL,
                                                  .play = play_map,
                                                  .make_level = level_editor_make});
    if (outcome.has_score) {
        lab_menu_set_score(menu, outcome.score);
    }
    menu->list.selected += outcome.is_finished;
    lesson_free(&lesson);
}

bool lab_menu_run(const struct app *app, struct error *error)
{
    struct file_list lessons = {0};
    int32_t shipped_count = 0;
    bool ok = lesson_files_list(app_lesson_places(app), &lessons, &shipped_count, error);
    struct lab_menu menu;
    lab_menu_init(&menu, lessons.count, shipped_count);
    for (int32_t i = 0; i < lessons.count; i++) {
        struct lesson lesson = {0};
        struct error ignored; /* it is shown if the lesson is chosen */
        bool is_read =
            lesson_files_read(lessons.paths[i], app_lesson_places(app), &lesson, &ignored);
        lab_menu_set_lesson(&menu, i + 1, is_read ? lesson.title : file_base_name(lessons.paths[i]),
                            is_read);
        lesson_free(&lesson);
    }
    for (bool is_open = ok; is_open && !ui_is_quitting(app->ui);) {
        struct ui_event event = ui_next(app->ui, UI_NO_DESCRIPTOR, UI_NO_DEADLINE);
        if (event.kind == UI_DRAW) {
            lab_menu_draw(&menu, ui_settings(app->ui), event.canvas);
        } else if (event.kind == UI_KEY) {
            int32_t action = lab_menu_press(&menu, ui_settings(app->ui), event.key);
            if (action == LIST_CHOOSE) {
                open_lab_row(app, &menu, &lessons);
            }
            is_open = action != LIST_BACK;
        }
    }
    lab_menu_free(&menu);
    file_list_free(&lessons);
    return ok;
}

static app_screen *const screens[TITLE_QUIT] = {
    [TITLE_CONTINUE] = games_continue,
    [TITLE_TUTORIAL] = tutorial_run,
    [TITLE_NEW_GAME] = new_game_open,
    [TITLE_DAILY] = daily_open,
    [TITLE_LAB] = lab_menu_run,
    [TITLE_MULTIPLAYER] = multiplayer_open,
    [TITLE_REPLAYS] = games_replays,
    [TITLE_PROGRESS] = career_open,
    [TITLE_GUIDE] = guide_run,
    [TITLE_OPTIONS] = options_run,
    [TITLE_MODS] = mods_open,
    [TITLE_CAMPAIGN] = levels_open_campaign,
    [TITLE_PUZZLES] = levels_open_puzzles,
};

/* The entries that the mods which are switched on apply to. */
static const bool uses_mods[TITLE_QUIT] = {
    [TITLE_NEW_GAME] = true,
    [TITLE_LAB] = true,
    [TITLE_MULTIPLAYER] = true,
    [TITLE_GUIDE] = true,
};

/* What a server's hall says of a player there, until a game or a replay says more. */
static const char *const activities[TITLE_QUIT] = {
    [TITLE_TUTORIAL] = "in the tutorial",  [TITLE_NEW_GAME] = "choosing a game",
    [TITLE_DAILY] = "at the Daily",        [TITLE_LAB] = "in the lab",
    [TITLE_REPLAYS] = "choosing a replay", [TITLE_PROGRESS] = "reading the tables",
    [TITLE_GUIDE] = "reading the guide",   [TITLE_CAMPAIGN] = "in the campaign",
    [TITLE_PUZZLES] = "at the puzzles",
};

static void read_mods(struct mod_list *mods, struct title_menu *menu, const struct app *app)
{
    mod_list_read(mods, app_store(app), app->content);
    int32_t used_count = content_choice_count(&mods->choice) - content_choice_count(app->content);
    title_set_mods(menu, used_count, content_choice_changes_rules(&mods->choice),
                   mod_list_count(mods, MOD_LEFT_OUT));
    if (mods->paths.count > 0) {
        ui_use_pictures(app->ui, &mods->choice);
    }
}

static bool open_entry(struct mod_list *mods, struct title_menu *menu, const struct app *app,
                       struct error *error)
{
    int32_t entry = menu->page.list.selected;
    struct app modded = *app;
    modded.content = mod_list_content(mods);
    app_screen *screen = entry == TITLE_MULTIPLAYER && title_offers_return(menu)
                             ? multiplayer_return
                             : screens[entry];
    ui_set_activity(app->ui, activities[entry] != NULL ? activities[entry] : "");
    bool went_well = screen(uses_mods[entry] ? &modded : app, error);
    ui_set_activity(app->ui, "");
    if (entry == TITLE_MODS || !went_well) {
        mod_list_free(mods);
        read_mods(mods, menu, app);
    }
    return went_well;
}

static bool has_finished_a_game(const struct app *app)
{
    char replays[FILE_PATH_BYTES];
    store_list_path(&app->store, STORE_REPLAYS, replays);
    return app->has_store && file_describe(replays).kind == FILE_FOLDER;
}

/* Tells the menu of the player's saves, and returns how many there are. */
static int32_t read_saves(struct title_menu *menu, const struct app *app)
{
    struct game_list saves = {0};
    struct error ignored;
    if (app->has_store) {
        game_list_read(&app->store, STORE_SAVES, &saves, &ignored);
    }
    int32_t count = saves.count;
    title_set_saves(menu, count, count > 0 ? saves.entries[0].summary.wave : 0);
    game_list_free(&saves);
    return count;
}

struct title_question {
    struct title_menu *menu;
    const struct ui *ui;
};

static void draw_behind_question(void *context, struct canvas *canvas)
{
    const struct title_question *question = context;
    title_draw(question->menu, ui_settings(question->ui), canvas);
}

/* In a kiosk, leaving ends the login, and the key is the one that leaves every other screen. */
static bool confirm_leaving(struct title_menu *menu, struct ui *ui)
{
    static const struct list_item answers[] = {{.label = "Stay"}, {.label = "Log out"}};
    struct dialog dialog = {.title = "Log out?", .items = answers, .list.count = COUNT_OF(answers)};
    return !ui_is_kiosk(ui) ||
           (ui_run_dialog(ui, &dialog, draw_behind_question, &(struct title_question){menu, ui}) &&
            dialog.list.selected == 1);
}

/* As page_press(), but the hall's key chooses its entry, and never the return to a match. */
static int32_t press_on_title(struct title_menu *menu, struct ui *ui, struct key key)
{
    if (menu->server.hall != NULL &&
        keymap_action(&title_keymap, ui_settings(ui), key.code) == TITLE_KEY_HALL) {
        menu->page.error.text[0] = '\0';
        menu->page.list.selected = TITLE_MULTIPLAYER;
        menu->server.offers_return = false;
        return LIST_CHOOSE;
    }
    int32_t action = page_press(&menu->page, ui_settings(ui), key);
    return action != LIST_BACK || confirm_leaving(menu, ui) ? action : KEYMAP_NO_ACTION;
}

static bool run_title(struct mod_list *mods, struct title_news *news, const struct app *app,
                      struct error *error)
{
    struct title_menu menu;
    title_init(&menu, app_player_name(app));
    read_mods(mods, &menu, app);
    struct page *page = &menu.page;
    page->list.selected = read_saves(&menu, app) > 0 ? TITLE_CONTINUE
                          : has_finished_a_game(app) ? TITLE_NEW_GAME
                                                     : TITLE_TUTORIAL;
    for (bool is_touched = false; !ui_is_quitting(app->ui);) {
        int64_t deadline_ms = title_news_update(news, app, &menu);
        if (!is_touched && title_offers_return(&menu)) {
            page->list.selected = TITLE_MULTIPLAYER;
        }
        struct ui_event event = ui_next_for(app->ui, focus_under(&title_keymap, list_focus()),
                                            hall_link_descriptor(app->hall), deadline_ms);
        is_touched |= event.kind == UI_KEY;
        if (event.kind == UI_DRAW) {
            page->subtitle = app->login != NULL ? app_player_name(app) : page->subtitle;
            title_draw(&menu, ui_settings(app->ui), event.canvas);
        }
        if (event.kind != UI_KEY) {
            continue;
        }
        int32_t action = press_on_title(&menu, app->ui, event.key);
        if (action == LIST_BACK || (action == LIST_CHOOSE && page->list.selected == TITLE_QUIT)) {
            break;
        }
        if (action == LIST_CHOOSE) {
            bool went_well = open_entry(mods, &menu, app, error);
            if (!went_well && ui_is_quitting(app->ui)) {
                return false;
            }
            page->error = went_well ? page->error : *error;
            read_saves(&menu, app);
            title_news_come_back(news, app, (enum title_entry)page->list.selected);
            if (went_well && page->list.selected == TITLE_TUTORIAL) {
                page->list.selected = TITLE_CAMPAIGN;
            }
        }
    }
    return true;
}

bool menu_run(const struct app *app, struct error *error)
{
    struct mod_list mods;
    struct title_news news;
    title_news_init(&news, app);
    bool went_well = run_title(&mods, &news, app, error);
    title_news_free(&news);
    mod_list_free(&mods);
    return went_well;
}
