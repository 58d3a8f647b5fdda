/* A page of a menu: a title bar, a list, a line of help on the selected item, and key hints. */
#ifndef REDOUBT_VIEW_WIDGETS_PAGE_H
#define REDOUBT_VIEW_WIDGETS_PAGE_H

#include "base/error.h"
#include "view/widgets/list.h"

enum page_action {
    PAGE_DELETE,
};

extern const struct keymap page_keymap;

/* Strings are borrowed, and any but the title may be NULL. */
struct page {
    const char *title;
    const char *subtitle;
    struct list_item heading; /* over the columns */
    const struct list_item *items;
    struct list list;
    bool is_narrow;         /* the list leaves room on its right for a picture */
    const char *when_empty; /* shown in place of an empty list */
    const char *help;
    struct error error; /* shown in place of `help` unless empty */

    /* What each key does here, in a word or two. */
    const char *choose_hint;
    const char *sideways_hint;
    const char *delete_hint;
    const char *back_hint;
    const struct keymap *own_keymap; /* of one more hint, if that has a word */
    struct key_hint own_hint;
};

/* Clears the error, and passes the key to list_press(). */
int32_t page_press(struct page *page, const struct settings *settings, struct key key);

void page_draw(struct page *page, const struct settings *settings, struct canvas *canvas);

/* The 80 x 24 in the middle of the canvas, where every page is drawn. */
struct box page_area(const struct canvas *canvas);

/*
 * A title bar along the first row of a box. If the two texts collide, the left is cut. The cursor
 * moves to the title, where it stays on a page with nothing to select.
 */
void page_draw_bar(struct canvas *canvas, struct box row, const char *left, const char *right);

/* Draws `help` or `error` under the box and as wide as it, and the hints on the last row. */
void page_draw_foot(const struct page *page, const struct settings *settings, struct canvas *canvas,
                    struct box above);

/* Drawn in place of any screen while the window is under 80 x 24. */
void page_draw_too_small(struct canvas *canvas);

/* Drawn over any screen during long work. */
void page_draw_progress(struct canvas *canvas, const char *unit, int64_t done, int64_t total);

#endif
