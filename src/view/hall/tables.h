/* The screen of tables. Its tabs show scores, the day's best, ratings and matches. */
#ifndef REDOUBT_VIEW_HALL_TABLES_H
#define REDOUBT_VIEW_HALL_TABLES_H

#include "model/server/table.h"
#include "view/common/display_text.h"
#include "view/widgets/page.h"

extern const struct keymap tables_keymap;

enum tables_request {
    TABLES_REQUEST_NONE,
    TABLES_REQUEST_PAGE,   /* `query` has changed: fetch its page */
    TABLES_REQUEST_REPLAY, /* that of tables_page_replay() */
    TABLES_REQUEST_LEAVE,
};

/* Start one with its query and its way to write a date, and the rest zeroed. */
struct tables_page {
    struct table_query query;
    struct display_text (*date_of)(int64_t wall_seconds);

    bool has_page; /* of that query */
    struct table_page shown;
    struct table_page index; /* as last fetched: it leads from one table of scores to the next */
    bool has_shown_index;    /* so going back from a table of scores returns to it */
    struct list list;

    /* The owner sets these. */
    const char *status; /* what it is waiting for, or NULL */
    struct error error; /* shown until the next key */
};

void tables_page_free(struct tables_page *view);

/* Takes over the page that answers `query`, and leaves `*page` zeroed. */
void tables_page_show(struct tables_page *view, struct table_page *page);

struct focus tables_page_focus(void);
enum tables_request tables_page_press(struct tables_page *view, const struct settings *settings,
                                      struct key key);

/* The query for the replay behind the selected row. */
struct table_query tables_page_replay(const struct tables_page *view);

void tables_page_draw(struct tables_page *view, const struct settings *settings,
                      struct canvas *canvas);

/* The words of the index, which the Progress page lists too. */
struct table_row_text {
    char label[2 * TABLE_TEXT_BYTES];
    char detail[TABLE_TEXT_BYTES];
    char help[2 * TABLE_TEXT_BYTES];
};

struct list_item tables_heading(const struct table_page *page);
struct table_row_text tables_describe_table(const struct table_row *row);

#endif
