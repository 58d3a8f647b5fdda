#include "ui/lab/menu.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "store/lesson_files.h"
#include "ui/lab/session.h"
#include "ui/play.h"
#include "view/lab/screen.h"

/* A row of the first screen. The first is the open lab, and each of the rest a lesson. */
struct row {
    const char *path;
    char label[LESSON_TITLE_BYTES + 8];
    char score[LESSON_TITLE_BYTES];
};

struct foyer {
    struct row *rows;
    struct list_item *items;
    struct list list;
    struct error notice;
};

static void list_rows(struct foyer *foyer, const struct file_list *lessons)
{
    foyer->list.count = lessons->count + 1;
    MEMORY_NEW(foyer->rows, foyer->list.count);
    MEMORY_NEW(foyer->items, foyer->list.count);
    foyer->items[0].label = "   The open lab: six searches, your own maps";
    for (int32_t number = 1; number <= lessons->count; number++) {
        struct row *row = &foyer->rows[number];
        struct lesson lesson = {0};
        struct error told_when_chosen;
        row->path = lessons->paths[number - 1];
        bool is_sound = lesson_files_read(row->path, &lesson, &told_when_chosen);
        text_format(row->label, sizeof row->label, "%-2" PRId32 " %s", number,
                    is_sound ? lesson.title : file_base_name(row->path));
        foyer->items[number] = (struct list_item){row->label, row->score, !is_sound};
        lesson_free(&lesson);
    }
}

static void open_row(const struct app *app, struct foyer *foyer)
{
    struct row *row = &foyer->rows[foyer->list.selected];
    struct lesson lesson = {0};
    if (row->path != NULL && !lesson_files_read(row->path, &lesson, &foyer->notice)) {
        return;
    }
    struct lab_visit visit = {
        .app = app, .lesson = row->path != NULL ? &lesson : NULL, .play = play_map};
    lab_visit_run(&visit);
    if (visit.is_finished) {
        text_format(row->score, sizeof row->score, "%" PRId32 " of %" PRId32 " right",
                    visit.right_answers, visit.question_count);
        foyer->list.selected = (foyer->list.selected + 1) % foyer->list.count;
    }
    lesson_free(&lesson);
}

/* False when the player leaves. */
static bool press(const struct app *app, struct foyer *foyer, struct key key)
{
    foyer->notice.text[0] = '\0';
    int32_t action = list_press(&foyer->list, ui_settings(app->ui), key);
    if (action == KEYMAP_NO_ACTION && key.code >= '0' && key.code <= '9' &&
        (int32_t)(key.code - '0') < foyer->list.count) {
        foyer->list.selected = (int32_t)(key.code - '0');
        action = LIST_CHOOSE;
    }
    if (action == LIST_CHOOSE) {
        open_row(app, foyer);
    }
    return action != LIST_BACK;
}

bool lab_open(const struct app *app, struct error *error)
{
    struct file_list lessons = {0};
    struct foyer foyer = {.rows = NULL};
    bool ok = lesson_files_list(app_folder(app), &lessons, error);
    list_rows(&foyer, &lessons);
    for (bool stays = ok; stays && !ui_is_quitting(app->ui);) {
        struct ui_event event = ui_next(app->ui, UI_NO_DESCRIPTOR, UI_NO_DEADLINE);
        if (event.kind == UI_DRAW) {
            lab_menu_draw(event.canvas, ui_settings(app->ui), &foyer.list, foyer.items,
                          foyer.notice.text);
        } else if (event.kind == UI_KEY) {
            stays = press(app, &foyer, event.key);
        }
    }
    free(foyer.rows);
    free(foyer.items);
    file_list_free(&lessons);
    return ok;
}
