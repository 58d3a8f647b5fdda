/* A page covers the board and takes its keys. These are the parts that pages have in common. */
#ifndef REDOUBT_VIEW_GAME_PAGES_PAGE_H
#define REDOUBT_VIEW_GAME_PAGES_PAGE_H

#include "view/game/state.h"

struct page_kind {
    void (*press)(struct game_screen *screen, struct key key);
    void (*draw)(struct game_screen *screen, struct canvas *canvas);
};

/* Draws a window of at most that size, and returns its inside. */
struct box page_window(const struct game_screen *screen, struct canvas *canvas, int32_t width,
                       int32_t height, const char *title);

/* Writes on a sheet, and leaves it at the start of a line. */
typedef void page_writer(const struct game_screen *screen, struct sheet *sheet);

/* A window as tall as its text; or else, returning true, one that scrolls as the player reads. */
bool page_draw_fitted(struct game_screen *screen, struct canvas *canvas, int32_t width,
                      const char *title, page_writer *write);

/* The same with its hints, for a page that is only read. Returns the column after them. */
int32_t page_draw_text(struct game_screen *screen, struct canvas *canvas, int32_t width,
                       const char *title, page_writer *write);

/* For a page that is only read: scrolls, or closes at a key for going back or at `opener`'s. */
void page_press_scrolled(struct game_screen *screen, struct key key, enum game_action opener);

/* For a list of `count`: true when one is chosen. It closes the page likewise. */
bool page_press_list(struct game_screen *screen, struct key key, int32_t count,
                     enum game_action opener);

/* Hints for list_keymap, on the last row. Returns the column after them. */
int32_t page_hints(const struct game_screen *screen, struct canvas *canvas,
                   const struct key_hint hints[], int32_t count);

bool page_key_is(const struct game_screen *screen, struct key key, enum game_action action);

#endif
