/* A game screen at a board, with no terminal and no threads. Its frames can be made to lag. */
#ifndef REDOUBT_TESTS_SCREEN_FIXTURE_H
#define REDOUBT_TESTS_SCREEN_FIXTURE_H

#include "view/game/screen.h"
#include "view/game/story.h"

struct screen_fixture {
    struct board *board; /* borrowed */
    struct settings settings;
    struct game_screen *screen;
    struct story *story;  /* NULL, or the caller's */
    struct canvas canvas; /* 80 x 24, ASCII and monochrome until changed */
    struct frame observer;
    struct frame frame;
    struct buffer text;

    bool lags; /* requests wait for screen_fixture_catch_up() */
    struct game_pace pace;
    struct focus_change change; /* the latest that the screen has told of */
    bool has_left;
    struct game_request to_host; /* the latest cursor, pointing or vote for a pause */
};

struct screen_fixture *screen_fixture_open(struct board *board, enum game_screen_kind kind);
void screen_fixture_close(struct screen_fixture *fixture);

void screen_fixture_press(struct screen_fixture *fixture, struct key key);

/* Each character is a key. A newline is Enter, a tab Tab and \033 Escape. */
struct key screen_fixture_key_of(char character);
void screen_fixture_type(struct screen_fixture *fixture, const char *keys);

/* With the cursor's own keys, from wherever it is. */
void screen_fixture_go_to(struct screen_fixture *fixture, int x, int y);

/* A mouse event over a cell that is in view. */
void screen_fixture_point(struct screen_fixture *fixture, uint32_t code, int x, int y);

/* With its own key, turns the Block in hand. */
void screen_fixture_turn_to(struct screen_fixture *fixture, int turn);

/* Serves what the screen has asked for, and shows it a frame. */
void screen_fixture_catch_up(struct screen_fixture *fixture);

void screen_fixture_run(struct screen_fixture *fixture, int ticks);

/* Draws, and returns the screen as text, which lasts until the next call. */
const char *screen_fixture_look(struct screen_fixture *fixture);

/* Draws, and returns the two glyphs of a cell that is in view. */
const struct glyph *screen_fixture_glyphs(struct screen_fixture *fixture, int x, int y);

/* The same, as the ASCII text of `count` cells in a row, which lasts until the next draw. */
const char *screen_fixture_cells(struct screen_fixture *fixture, int x, int y, int count);

/* Whether that ASCII text begins at the cursor of any canvas. */
bool screen_cursor_is_at(const struct canvas *canvas, const char *text);

/* Any of the game's keys, or a mouse event near the screen, chosen by a number. */
struct key screen_fixture_any_key(uint32_t number);

#endif
