/* The Daily page: one day's game and its table, with the week round it. */
#ifndef REDOUBT_VIEW_MENU_DAILY_H
#define REDOUBT_VIEW_MENU_DAILY_H

#include "core/setup.h"
#include "model/career.h"
#include "model/score_table.h"
#include "view/widgets/page.h"

enum {
    DAILY_MAX_SCORES = 100,
    DAILY_MAX_ROWS = 2 + DAILY_MAX_SCORES,
    DAILY_ROW_BYTES = 2 * SUMMARY_NAME_BYTES,
};

/* What its owner has read for the day on show. All is borrowed. */
struct daily_facts {
    int32_t today; /* days of base/calendar.h */
    int32_t day;
    const struct content *content;
    const struct setup *setup; /* prepared; with no map if it cannot be played */
    const struct career *career;
    const struct summary *save;      /* of the day's scored attempt, or NULL */
    const struct score_table *table; /* or NULL */
};

enum daily_request {
    DAILY_REQUEST_NONE,
    DAILY_REQUEST_DAY, /* `facts.day` has changed: read the rest, and show it */
    DAILY_REQUEST_PLAY,
    DAILY_REQUEST_WATCH, /* daily_page_selected() */
    DAILY_REQUEST_LEAVE,
};

/* Start one zeroed. It points into itself: never copy one. */
struct daily_page {
    struct daily_facts facts;
    struct page page;
    int32_t action_count; /* the rows before the scores */
    bool is_sharing;
    struct list_item items[DAILY_MAX_ROWS];
    char labels[DAILY_MAX_ROWS][DAILY_ROW_BYTES];
    char details[DAILY_MAX_ROWS][DAILY_ROW_BYTES];
};

void daily_page_show(struct daily_page *daily, const struct daily_facts *facts);
enum daily_request daily_page_press(struct daily_page *daily, const struct settings *settings,
                                    struct key key);
const struct score_entry *daily_page_selected(const struct daily_page *daily);
void daily_page_draw(struct daily_page *daily, const struct settings *settings,
                     struct canvas *canvas);

#endif
