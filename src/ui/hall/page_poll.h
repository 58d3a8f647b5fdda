/* Keeps one page of a server's tables fresh, for a screen that shows it beside other things. */
#ifndef REDOUBT_UI_HALL_PAGE_POLL_H
#define REDOUBT_UI_HALL_PAGE_POLL_H

#include "model/server/table.h"
#include "ui/ui.h"

/* Start one with its first two members. Free `page`. */
struct page_poll {
    struct table_query query;
    int32_t interval_ms; /* or 0 to ask once */

    struct table_page page; /* the latest answer */
    int64_t due_ms;         /* when to ask next */
    bool is_waiting;
};

/*
 * Call it before each event, with the app's link attached. Returns the deadline for that event. A
 * query that fails is asked again.
 */
int64_t page_poll_advance(struct page_poll *poll, const struct app *app);

/* Asks afresh after a delay. Call it too after another screen, which may have used the link. */
void page_poll_restart(struct page_poll *poll, int32_t delay_ms);

#endif
