/*
 * A window covers the board, takes every key, and pauses a game that can be paused. Each has a
 * value in `enum game_window` and a row in the table in screen.c. This declares all the windows,
 * and the parts that they share.
 */
#ifndef REDOUBT_VIEW_GAME_WINDOWS_WINDOW_H
#define REDOUBT_VIEW_GAME_WINDOWS_WINDOW_H

#include "view/game/state.h"

struct window_kind {
    void (*press)(struct game_screen *screen, struct key key);
    void (*draw)(struct game_screen *screen, struct canvas *canvas);
};

extern const struct window_kind draft_window, market_window;
extern const struct window_kind ending_window, share_window, quit_window;
extern const struct window_kind help_window, guide_window;
extern const struct window_kind build_window, specialise_window, node_window, spawn_window;
extern const struct window_kind gift_window, commander_window;
extern const struct window_kind report_window, log_window, scout_window;

/* For a game that is over: acts on a key of ending_keymap. False if it is none that is offered. */
bool ending_take_offer(struct game_screen *screen, struct key key);

/* Draws an empty window of at most that size, and returns its inside. */
struct box window_draw_frame(const struct game_screen *screen, struct canvas *canvas, int32_t width,
                             int32_t height, const char *title);

/* Writes a window's text in whole lines. It is called twice: to measure, and then to draw. */
typedef void window_writer(const struct game_screen *screen, struct sheet *sheet);

/* Draws a window as tall as its text. If the text does not fit, it scrolls, and this is true. */
bool window_draw_fitted(struct game_screen *screen, struct canvas *canvas, int32_t width,
                        const char *title, window_writer *write);

/* The same, with the key hints for closing and scrolling. Returns the column after them. */
int32_t window_draw_text(struct game_screen *screen, struct canvas *canvas, int32_t width,
                         const char *title, window_writer *write);

/* Starts a row of a list, with a mark and the canvas's cursor if it is the selected one. */
void window_put_pointer(struct sheet *sheet, bool is_selected);

/* Draws hints for list_keymap on the last row, and returns the column after them. */
int32_t window_draw_hints(const struct game_screen *screen, struct canvas *canvas,
                          const struct key_hint hints[], int32_t count);

/* Draws one hint for game_keymap on the last row, from that column on. */
void window_draw_game_hint(const struct game_screen *screen, struct canvas *canvas, int32_t x,
                           enum game_action action, const char *word);

/* Scrolls a window of text if the key says so, and returns its action in list_keymap. */
int32_t window_scroll(struct game_screen *screen, struct key key);

/* The same, but a key for going back closes it, and so does the key of `opener`. */
void window_press_text(struct game_screen *screen, struct key key, enum game_action opener);

/* Moves in a list of `count` items, and closes likewise. True when an item is chosen. */
bool window_press_list(struct game_screen *screen, struct key key, int32_t count,
                       enum game_action opener);

bool window_key_is(const struct game_screen *screen, struct key key, enum game_action action);

#endif
