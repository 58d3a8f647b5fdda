/* Runs the Mods page: reads the mods afresh, switches them, and opens their levels. */
#include "view/menu/mods.h"
#include "store/level_files.h"
#include "store/mod_list.h"
#include "ui/menu/pages.h"

/* False if the player stopped it. */
static bool inspect_all(struct mod_list *list, const struct app *app)
{
    for (int32_t i = 0; i < list->paths.count; i++) {
        if (!progress_report(&app->progress, "mods", i, list->paths.count)) {
            return false;
        }
        mod_list_inspect(list, i);
    }
    return true;
}

/* They are played with that mod alone, so that they go as their author meant. */
static bool open_levels(const struct mod_list *list, int32_t index, const struct app *app,
                        struct error *error)
{
    struct content_choice choice;
    struct app modded = *app;
    char folder[FILE_PATH_BYTES];
    bool went_well = mod_list_choose_alone(list, index, &choice, error);

    if (went_well) {
        modded.content = &choice;
        file_join(folder, list->paths.paths[index], LEVEL_FILES_FOLDER);
        ui_use_pictures(app->ui, &choice);
        went_well = levels_open_folder(&modded, mod_title(&list->mods[index]), folder, error);
        ui_use_pictures(app->ui, &list->choice);
    }
    content_choice_free(&choice);
    return went_well;
}

static bool open_own_levels(const struct mod_list *list, const struct app *app, struct error *error)
{
    struct app modded = *app;
    char folder[FILE_PATH_BYTES];

    modded.content = mod_list_content(list);
    file_join(folder, app->store.folder, LEVEL_FILES_FOLDER);
    return levels_open_folder(&modded, "YOUR OWN LEVELS", folder, error);
}

static int32_t count_own_levels(const struct app *app)
{
    struct file_list levels = {0};
    struct error shown_on_their_page;

    if (app->has_store) {
        level_files_list_in(app->store.folder, &levels, &shown_on_their_page);
    }
    int32_t count = levels.count;
    file_list_free(&levels);
    return count;
}

static bool act(struct mod_list *list, const struct mods_page *page, int32_t action,
                const struct app *app, struct error *error)
{
    int32_t index = mods_page_selected(page);

    if (action != LIST_CHOOSE && action != LIST_RIGHT) {
        return true;
    }
    if (index == NONE) {
        return page->own_level_count == 0 || open_own_levels(list, app, error);
    }
    if (action == LIST_CHOOSE) {
        return mod_list_switch(list, index, error);
    }
    return list->mods[index].counts[MOD_LEVELS] == 0 || open_levels(list, index, app, error);
}

bool mods_open(const struct app *app, struct error *error)
{
    struct mod_list list;
    struct mods_page mods;
    struct page *page = &mods.page;
    bool went_well = true;

    mod_list_read(&list, app_store(app), app->content);
    mods_page_init(&mods, list.mods, list.paths.count,
                   app->has_store && !ui_is_kiosk(app->ui) ? list.folder : NULL,
                   count_own_levels(app));
    page->error = list.switches_fault;
    for (bool is_open = inspect_all(&list, app); is_open && !ui_is_quitting(app->ui);) {
        struct ui_event event = ui_next(app->ui, UI_NO_DESCRIPTOR, UI_NO_DEADLINE);
        if (event.kind == UI_DRAW) {
            mods_page_draw(&mods, ui_settings(app->ui), event.canvas);
        } else if (event.kind == UI_KEY) {
            int32_t action = page_press(page, ui_settings(app->ui), event.key);
            if (!act(&list, &mods, action, app, error)) {
                page->error = *error;
                went_well = !ui_is_quitting(app->ui);
            }
            is_open = action != LIST_BACK;
        }
    }
    mod_list_free(&list);
    return went_well;
}
