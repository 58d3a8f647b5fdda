/* What the player did at the keyboard or mouse, free of any terminal library's types. */
#ifndef REDOUBT_VIEW_WIDGETS_KEY_H
#define REDOUBT_VIEW_WIDGETS_KEY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/point.h"

/*
 * A key's code is its Unicode character, or one of these. They carry a prefix of their own
 * because ncurses takes KEY_*.
 */
enum {
    INPUT_NONE = 0,
    INPUT_UP = 0x200000,
    INPUT_DOWN,
    INPUT_LEFT,
    INPUT_RIGHT,
    INPUT_ENTER,
    INPUT_ESCAPE,
    INPUT_TAB,
    INPUT_BACK_TAB,
    INPUT_BACKSPACE,
    INPUT_DELETE,
    INPUT_HOME,
    INPUT_END,
    INPUT_PAGE_UP,
    INPUT_PAGE_DOWN,
    INPUT_F1, /* F2 to F12 follow */
    INPUT_CLICK = INPUT_F1 + 12,
    INPUT_RIGHT_CLICK,
    INPUT_DRAG,
    INPUT_RELEASE, /* of any button */
    INPUT_HOVER,   /* the pointer has moved with no button down */
    INPUT_WHEEL_UP,
    INPUT_WHEEL_DOWN,
    INPUT_UNREADABLE, /* a character beyond ASCII, where the locale is not UTF-8 */

    /* Added to a code. Shift is reported only with keys that have no character. */
    INPUT_SHIFT = 0x1000000,
    INPUT_CONTROL = 0x2000000,
    INPUT_ALT = 0x4000000,
};

struct key {
    uint32_t code;
    struct point at; /* for the mouse: column and row */
};

/* A key as it came from the terminal. */
struct keystroke {
    struct key key;
    int64_t arrived_ms;
    bool is_pasted; /* if so, it is a character */
};

bool key_is_mouse(uint32_t code);

/* A click, a drag, a release or a hover: its meaning lies in its place, and not in a binding. */
bool key_is_pointing(uint32_t code);

/* The capital of a small letter, and the reverse. Any other key is returned as it is. */
uint32_t key_other_case(uint32_t code);

/* Whether a code is a character that may be typed into a line of text. */
bool key_is_text(uint32_t code);

/* Whether a key cannot be rebound. Ctrl-c quits, Ctrl-z suspends and Ctrl-l repaints, on every
 * screen. Alt with a character is sent as Escape and that character, and is read as those two.
 * Nor can a key that is pointing.
 */
bool key_is_reserved(uint32_t code);

/* A key as help and settings files spell it: "x", "X", "Space", "PgUp", "Ctrl-r", "Shift-Up". */
void key_to_text(uint32_t code, char *text, size_t text_bytes);

/* The reverse, or INPUT_NONE. Case matters only in a single character. */
uint32_t key_from_text(const char *text);

#endif
