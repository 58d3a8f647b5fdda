#include "ui/menu/rows.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "store/replay_file.h"
#include "sys/clock.h"
#include "ui/viewer.h"

void rows_reset(struct rows *rows, struct page *page, int32_t count)
{
    rows_free(rows);
    MEMORY_NEW(rows->items, count);
    MEMORY_NEW(rows->texts, 2 * count);
    rows->count = count;
    for (int32_t i = 0; i < count; i++) {
        rows->items[i].label = rows_label(rows, i)->text;
        rows->items[i].detail = rows_detail(rows, i)->text;
    }
    page->items = rows->items;
    page->list.count = count;
    if (page->list.selected >= count) {
        page->list.selected = count > 0 ? count - 1 : 0;
    }
}

void rows_free(struct rows *rows)
{
    free(rows->items);
    free(rows->texts);
    *rows = (struct rows){0};
}

struct row_text *rows_label(const struct rows *rows, int32_t row)
{
    return &rows->texts[row];
}

struct row_text *rows_detail(const struct rows *rows, int32_t row)
{
    return &rows->texts[rows->count + row];
}

int32_t rows_ask(const struct user *user, struct page *page)
{
    const struct settings *settings = ui_settings(user->ui);
    for (;;) {
        struct ui_event event = ui_next(user->ui, UI_NO_DESCRIPTOR, UI_NO_DEADLINE);
        if (event.kind == UI_QUIT) {
            return LIST_BACK;
        }
        if (event.kind == UI_DRAW) {
            page_draw(page, settings, event.canvas);
        } else if (event.kind == UI_KEY) {
            page->error.text[0] = '\0';
            int32_t action = list_press(&page->list, settings, event.key);
            bool deletes = action == KEYMAP_NO_ACTION && page->list.count > 0 &&
                           keymap_action(&page_keymap, settings, event.key.code) == PAGE_DELETE;
            return deletes ? ROWS_DELETE : action;
        }
    }
}

struct row_text rows_name_rules(const struct summary *summary)
{
    struct row_text name;
    if (summary->mode[0] == '\0') {
        text_copy(name.text, sizeof name.text, summary->game);
    } else {
        text_format(name.text, sizeof name.text, "%s, %s%s",
                    summary->daily ? "daily" : summary->mode, summary->difficulty,
                    summary->endless ? ", endless" : "");
    }
    return name;
}

struct row_text rows_name_date(const struct summary *summary)
{
    struct row_text name;
    struct date date = clock_local_date(summary->played_seconds);
    text_format(name.text, sizeof name.text,
                "%04" PRId32 "-%02" PRId32 "-%02" PRId32 " %02" PRId32 ":%02" PRId32, date.year,
                date.month, date.day, date.hour, date.minute);
    return name;
}

bool rows_watch(const struct user *user, const char *path, struct error *error)
{
    struct replay_file *file = replay_file_open(path, NULL, error);
    bool done = file != NULL && viewer_run(user, &file->replay, (struct viewer_start){0}, error);
    replay_file_close(file);
    return done;
}
