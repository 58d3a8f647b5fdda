/*
 * A page of levels: the campaign, the puzzles, or those of a folder. With a chart they are marks on
 * its islands, and open in turn; without, they are a list.
 */
#ifndef REDOUBT_VIEW_MENU_LEVELS_H
#define REDOUBT_VIEW_MENU_LEVELS_H

#include "core/state/board.h"
#include "model/career.h"
#include "view/menu/chart.h"
#include "view/widgets/page.h"

enum {
    LEVEL_LABEL_BYTES = LEVEL_TITLE_BYTES + 8,
};

struct listed_level {
    char title[LEVEL_TITLE_BYTES];
    struct level_record record; /* with no medals if it is not won */
    const struct summary *save; /* borrowed: the latest game of it that is under way, or NULL */

    /* For the list's item. */
    char label[LEVEL_LABEL_BYTES];
    char marks[MAX_LEVEL_MEDALS + 2];
};

/* Its owner fills `chart`, `levels`, and each status's `medal_count`. */
struct levels_page {
    struct page page;
    struct chart chart;
    struct listed_level *levels;
    struct level_status *statuses;
    struct list_item *items;
    char total[ID_BYTES];
    struct point chart_corner; /* as last drawn */
};

void levels_page_init(struct levels_page *view, const char *title, int32_t count);
void levels_page_free(struct levels_page *view);

/* Call once the records are filled, or have changed. */
void levels_page_refresh(struct levels_page *view, bool opens_all);

/* Selects the first level that is not won, or else the first with a medal left to earn. */
void levels_page_select_next(struct levels_page *view);

/* Returns the list's action. A level that is closed is not chosen, and the page says why. */
int32_t levels_page_press(struct levels_page *view, const struct settings *settings,
                          struct key key);

/* `board` is the one that the selected level starts with, or NULL if that cannot be read. */
void levels_page_draw(struct levels_page *view, const struct board *board,
                      const struct settings *settings, struct canvas *canvas);

#endif
