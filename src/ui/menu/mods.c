/* Runs the Mods page: reads the mods afresh, switches them, and opens their levels. */
#include "view/menu/mods.h"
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

bool mods_open(const struct app *app, struct error *error)
{
    struct mod_list list;
    struct mods_page mods;
    struct page *page = &mods.page;

    (void)error;
    mod_list_read(&list, app_store(app), app->content);
    mods_page_init(&mods, list.mods, list.paths.count,
                   app->has_store && !ui_is_kiosk(app->ui) ? list.folder : NULL);
    page->error = list.switches_fault;
    for (bool is_open = inspect_all(&list, app); is_open && !ui_is_quitting(app->ui);) {
        struct ui_event event = ui_next(app->ui, UI_NO_DESCRIPTOR, UI_NO_DEADLINE);
        if (event.kind == UI_DRAW) {
            mods_page_draw(&mods, ui_settings(app->ui), event.canvas);
        } else if (event.kind == UI_KEY) {
            int32_t action = page_press(page, ui_settings(app->ui), event.key);
            struct error failure;
            if (action == LIST_CHOOSE && !mod_list_switch(&list, page->list.selected, &failure)) {
                page->error = failure;
            }
            is_open = action != LIST_BACK;
        }
    }
    mod_list_free(&list);
    return true;
}
