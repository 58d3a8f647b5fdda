#include "ui/hall/tables.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "runtime/hall_link.h"
#include "store/tables/table_query.h"
#include "sys/clock.h"
#include "ui/viewer.h"
#include "view/hall/tables.h"

enum {
    SERVER_ROWS = 200, /* of a page that must cross a network */
    RETRY_MS = 1000,
};

struct table_browser {
    const struct app *app;
    struct hall_link *link; /* or NULL */
    struct tables_page view;

    /* The one query that is under way. */
    struct table_query asked;
    bool is_waiting;
    int64_t retry_ms; /* when to ask again for a page that did not come */
    struct display_text status;
};

static struct display_text local_date(int64_t wall_seconds)
{
    struct date date = clock_local_date(wall_seconds);
    struct display_text text;
    text_format(text.text, sizeof text.text,
                "%04" PRId32 "-%02" PRId32 "-%02" PRId32 " %02" PRId32 ":%02" PRId32, date.year,
                date.month, date.day, date.hour, date.minute);
    return text;
}

static void ask(struct table_browser *browser, struct table_query query)
{
    browser->asked = query;
    browser->is_waiting = true;
    browser->retry_ms = UI_NO_DEADLINE;
    if (browser->link != NULL) {
        struct buffer bytes = {0};
        query.limit = query.kind == TABLE_INDEX ? TABLE_MAX_ROWS : SERVER_ROWS;
        table_query_write(&query, &bytes);
        hall_link_query(browser->link, bytes.bytes, bytes.length);
        buffer_free(&bytes);
    }
}

/* False while there is none. A page that fails is asked for again, but a replay is not. */
static bool take_answer(struct table_browser *browser, struct table_page *page)
{
    const struct app *app = browser->app;
    if (browser->link == NULL) {
        if (app->has_store) {
            table_query_run(&app->store, &browser->asked, page);
        }
        return true;
    }
    struct buffer bytes = {0};
    int32_t received_pct = 0;
    bool is_replay = table_kind_is_replay(browser->asked.kind);
    enum query_state state = hall_link_take_answer(browser->link, &bytes, &received_pct);
    if (state == QUERY_ANSWERED) {
        table_page_read(page, bytes.bytes, bytes.length);
    } else if (state == QUERY_WAITING && is_replay) {
        text_format(browser->status.text, sizeof browser->status.text,
                    "Fetching the replay: %" PRId32 "%%", received_pct);
    } else if (is_replay) {
        error_format(&page->refusal, "The server did not send the replay. Try again.");
    } else if (state != QUERY_WAITING) {
        browser->status = (struct display_text){"The server has not answered. Asking again..."};
        browser->is_waiting = false;
        browser->retry_ms = clock_now_ms() + RETRY_MS;
    }
    buffer_free(&bytes);
    return state == QUERY_ANSWERED || page->refusal.text[0] != '\0';
}

/* With no library, a replay that a server has sent can name no file of this machine. */
static bool watch(const struct app *app, const struct table_page *page, struct error *error)
{
    struct source source = {"the replay", buffer_text(&page->replay), page->replay.length};
    struct replay replay;
    if (page->refusal.text[0] != '\0') {
        return error_set(error, "%s", page->refusal.text);
    }
    if (!replay_read(&replay, source, NULL, error)) {
        return false;
    }
    replay.progress = &app->progress;
    bool done = viewer_run(app, &replay, (struct viewer_start){0}, error);
    replay_free(&replay);
    return done;
}

static void ask_for_page(struct table_browser *browser)
{
    browser->status = (struct display_text){"Asking the server..."};
    ask(browser, browser->view.query);
}

/* False if a replay has come that could not be shown. */
static bool use_answer(struct table_browser *browser, struct error *error)
{
    struct tables_page *view = &browser->view;
    struct table_page page = {0};
    bool done = true;
    if (!browser->is_waiting || !take_answer(browser, &page)) {
        return true;
    }
    browser->is_waiting = false;
    if (table_kind_is_replay(browser->asked.kind)) {
        done = watch(browser->app, &page, error);
    } else if (browser->asked.kind == view->query.kind) {
        tables_page_show(view, &page);
    } else {
        view->index = page;
        page = (struct table_page){0};
        ask_for_page(browser);
    }
    table_page_free(&page);
    return done;
}

/* Returns false to leave. While a replay is on its way, the only key is the one that gives it up.
 */
static bool press(struct table_browser *browser, struct key key)
{
    struct tables_page *view = &browser->view;
    const struct settings *settings = ui_settings(browser->app->ui);
    if (table_kind_is_replay(browser->asked.kind) && browser->is_waiting) {
        browser->is_waiting = keymap_action(&list_keymap, settings, key.code) != LIST_BACK;
        return true;
    }
    enum tables_request request = tables_page_press(view, settings, key);
    if (request == TABLES_REQUEST_PAGE) {
        ask_for_page(browser);
    } else if (request == TABLES_REQUEST_REPLAY) {
        ask(browser, tables_page_replay(view));
    }
    return request != TABLES_REQUEST_LEAVE;
}

static bool browse(struct table_browser *browser, struct error *error)
{
    struct ui *ui = browser->app->ui;
    struct tables_page *view = &browser->view;
    bool is_one_replay = table_kind_is_replay(view->query.kind);
    for (;;) {
        bool went_well = use_answer(browser, error);
        if (ui_is_quitting(ui) || (is_one_replay && !browser->is_waiting)) {
            return went_well;
        }
        view->error = went_well ? view->error : *error;
        if (browser->is_waiting && browser->link == NULL) {
            continue;
        }
        bool is_busy = browser->is_waiting || browser->retry_ms != UI_NO_DEADLINE;
        view->status = is_busy ? browser->status.text : NULL;
        struct ui_event event = ui_next_for(ui, tables_page_focus(),
                                            hall_link_descriptor(browser->link), browser->retry_ms);
        if (event.kind == UI_DRAW) {
            tables_page_draw(view, ui_settings(ui), event.canvas);
        } else if (event.kind == UI_DEADLINE) {
            ask(browser, browser->asked);
        } else if (event.kind == UI_KEY && !press(browser, event.key)) {
            return true;
        }
    }
}

bool tables_open(const struct app *app, struct hall_link *link, struct table_query start,
                 struct error *error)
{
    struct table_browser *browser;
    MEMORY_NEW(browser, 1);
    browser->app = app;
    browser->link = link;
    browser->view = (struct tables_page){.query = start, .date_of = local_date};

    /* A table of scores needs the index first, which leads from it to the next. */
    if (start.kind == TABLE_SCORES) {
        ask(browser, (struct table_query){.kind = TABLE_INDEX});
    } else {
        ask_for_page(browser);
    }
    bool done = browse(browser, error);
    tables_page_free(&browser->view);
    free(browser);
    return done;
}
