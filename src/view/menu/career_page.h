/* The Progress page. Its tabs show the player's career, the achievements, and the score tables. */
#ifndef REDOUBT_VIEW_MENU_CAREER_PAGE_H
#define REDOUBT_VIEW_MENU_CAREER_PAGE_H

#include "model/career.h"
#include "model/server/table.h"
#include "view/common/display_text.h"
#include "view/widgets/page.h"

enum career_tab {
    CAREER_TAB_COMMANDERS,
    CAREER_TAB_ACHIEVEMENTS,
    CAREER_TAB_SCORES,
    CAREER_TAB_COUNT,
};

enum career_request {
    CAREER_REQUEST_NONE,
    CAREER_REQUEST_TABLE, /* open that of career_page_table() */
    CAREER_REQUEST_LEAVE,
};

/* Start one with the first four, which it borrows. */
struct career_page {
    const struct career *career;
    const struct content *content;
    const struct achievements *achievements;
    const struct table_page *tables; /* their index */

    struct error error; /* shown until the next key */
    enum career_tab tab;
    struct list lists[CAREER_TAB_COUNT];
};

enum career_request career_page_press(struct career_page *view, const struct settings *settings,
                                      struct key key);
const struct table_row *career_page_table(const struct career_page *view);
void career_page_draw(struct career_page *view, const struct settings *settings,
                      struct canvas *canvas);

/* What the player must do to open a commander who is locked. */
struct display_text career_page_how_to_open(const struct career *career,
                                            const struct content *content, int32_t commander);

#endif
