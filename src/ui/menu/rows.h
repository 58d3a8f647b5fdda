/* What the pages that list games share: their rows, their loop, and watching the one chosen. */
#ifndef REDOUBT_UI_MENU_ROWS_H
#define REDOUBT_UI_MENU_ROWS_H

#include "ui/user.h"
#include "view/widgets/page.h"

enum {
    ROW_BYTES = 256,

    /* Beside each `enum list_action`, what rows_ask() may return. */
    ROWS_DELETE = -2,
};

struct row_text {
    char text[ROW_BYTES];
};

/* Zeroed, it is empty. */
struct rows {
    struct list_item *items;
    struct row_text *texts; /* a label and a detail for each */
    int32_t count;
};

/* Makes room for `count` blank rows, and shows them on the page. */
void rows_reset(struct rows *rows, struct page *page, int32_t count);
void rows_free(struct rows *rows);

struct row_text *rows_label(const struct rows *rows, int32_t row);
struct row_text *rows_detail(const struct rows *rows, int32_t row);

/* Shows the page until a key is pressed, and returns what that does. Quitting is LIST_BACK. */
int32_t rows_ask(const struct user *user, struct page *page);

/* "maze, hard, endless" and "2031-07-04 18:05". */
struct row_text rows_name_rules(const struct summary *summary);
struct row_text rows_name_date(const struct summary *summary);

bool rows_watch(const struct user *user, const char *path, struct error *error);

#endif
