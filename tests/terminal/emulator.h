/* A terminal in memory, by libvterm: bytes in, and a screen to look at. */
#ifndef REDOUBT_TESTS_EMULATOR_H
#define REDOUBT_TESTS_EMULATOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <vterm.h>

#include "base/buffer.h"
#include "base/point.h"
#include "term/frame_diff.h"

/* It must not move once opened. */
struct emulator {
    VTerm *vterm;
    VTermScreen *screen;
    int columns;
    int rows;
    bool cursor_visible;
    bool alternate_screen;
    bool mouse;
    bool hover; /* the mouse is reported with no button down, too */
    int bells;
    struct buffer replies; /* what the terminal has said back, for the owner to take */
    struct buffer text;
};

void emulator_open(struct emulator *emulator, int columns, int rows);
void emulator_close(struct emulator *emulator);
void emulator_resize(struct emulator *emulator, int columns, int rows);
void emulator_feed(struct emulator *emulator, const char *bytes, size_t length);

/* Whether it would mark the start and the end of a paste. */
bool emulator_brackets_pastes(struct emulator *emulator);

/* A line a row, valid until the next call. */
const char *emulator_text(struct emulator *emulator);

struct point emulator_cursor(const struct emulator *emulator);

/* The rest of the cursor's row, valid until either text is next asked for. */
const char *emulator_text_from_cursor(struct emulator *emulator);

/* One cell, in the terms of shade.h. */
struct shaded_glyph emulator_cell(const struct emulator *emulator, int x, int y);

#endif
