/* Runs the Progress page: reads the career, the achievements and the tables, and opens a table. */
#include "format/achievements_file.h"
#include "store/careers.h"
#include "store/content_files.h"
#include "store/tables/table_query.h"
#include "ui/hall/tables.h"
#include "ui/menu/pages.h"
#include "view/menu/career_page.h"

static bool open_table(const struct app *app, const struct table_row *table, struct error *error)
{
    return tables_open(app, NULL,
                       (struct table_query){.kind = TABLE_SCORES, .number = table->number}, error);
}

static bool browse(const struct app *app, struct career_page *view, struct error *error)
{
    enum career_request request = CAREER_REQUEST_NONE;
    while (request != CAREER_REQUEST_LEAVE && !ui_is_quitting(app->ui)) {
        struct ui_event event = ui_next(app->ui, UI_NO_DESCRIPTOR, UI_NO_DEADLINE);
        if (event.kind == UI_DRAW) {
            career_page_draw(view, ui_settings(app->ui), event.canvas);
        }
        if (event.kind != UI_KEY) {
            continue;
        }
        request = career_page_press(view, ui_settings(app->ui), event.key);
        if (request == CAREER_REQUEST_TABLE && !open_table(app, career_page_table(view), error)) {
            if (ui_is_quitting(app->ui)) {
                return false;
            }
            view->error = *error;
        }
    }
    return true;
}

bool career_open(const struct app *app, struct error *error)
{
    struct content_loader loader = {0};
    if (!content_files_load(&loader, NULL, error)) {
        return false;
    }
    struct career career = {0};
    struct achievements achievements = {0};
    struct table_page tables = {0};
    struct career_page view = {.career = &career,
                               .content = &loader.content,
                               .achievements = &achievements,
                               .tables = &tables};
    careers_load_achievements(&achievements, &view.error);
    careers_read(app_store(app), &career, &view.error);
    if (app->has_store) {
        table_query_run(&app->store, &(struct table_query){.kind = TABLE_INDEX}, &tables);
    }
    bool done = browse(app, &view, error);
    table_page_free(&tables);
    achievements_free(&achievements);
    career_free(&career);
    content_loader_free(&loader);
    return done;
}
