/* A game screen at a board, with no terminal and no threads. Its frames can be made to lag. */
#ifndef REDOUBT_TESTS_SCREEN_FIXTURE_H
#define REDOUBT_TESTS_SCREEN_FIXTURE_H

#include "view/game/coach.h"
#include "view/game/screen.h"

struct desk {
    struct board *board; /* borrowed */
    struct settings settings;
    struct game_screen *screen;
    struct coach *coach;  /* NULL, or the caller's */
    struct canvas canvas; /* 80 x 24, ASCII and monochrome until changed */
    struct frame observer;
    struct frame frame;
    struct buffer text;

    bool lags; /* requests wait for desk_catch_up() */
    struct game_pace pace;
    bool has_left;
};

struct desk *desk_open(struct board *board, enum game_form form);
void desk_close(struct desk *desk);

void desk_press(struct desk *desk, struct key key);

/* Each character is a key. A newline is Enter, a tab Tab and \033 Escape. */
void desk_type(struct desk *desk, const char *keys);

/* With the cursor's own keys, from wherever it is. */
void desk_go_to(struct desk *desk, int x, int y);

/* Serves what the screen has asked for, and shows it a frame. */
void desk_catch_up(struct desk *desk);

void desk_run(struct desk *desk, int ticks);

/* Draws, and returns the screen as text, which lasts until the next call. */
const char *desk_look(struct desk *desk);

/* Draws, and returns the two glyphs of a cell that is in view. */
const struct glyph *desk_glyphs(struct desk *desk, int x, int y);

/* The same, as the ASCII text of `count` cells in a row. It lasts as desk_look()'s does. */
const char *desk_cells(struct desk *desk, int x, int y, int count);

/* Any of the game's keys, or a mouse event near the screen, chosen by a number. */
struct key desk_any_key(uint32_t number);

#endif
