/*
 * The key guard stands between the terminal and every screen, so that one deliberate press is one
 * action. It drops, with a notice:
 *
 *   - the repeats of a held key, unless its binding REPEATS;
 *   - the second half of a double click, unless the focus expects one;
 *   - a key that was meant for the screen as it was just before a focus_change;
 *   - pasted text, but for what a field takes.
 *
 * In silence it drops the hovers and releases that the focus does not take, and a hover that has
 * another right behind it. All else passes in the order typed. It is told the time, and does no
 * input or output.
 */
#ifndef REDOUBT_VIEW_WIDGETS_KEY_GUARD_H
#define REDOUBT_VIEW_WIDGETS_KEY_GUARD_H

#include "base/buffer.h"
#include "view/widgets/focus.h"

enum {
    KEY_GUARD_CHANGES = 4,
    KEY_GUARD_NOTICE_BYTES = 128,
};

/* The latest key of the keyboard, with the same ones that came before it. */
struct key_run {
    uint32_t code;
    int64_t arrived_ms; /* of the last */
    int32_t together;   /* how many have come with no gap since the last that had one */
    bool acts_once;     /* its press did, so its repeats reach nothing that the press opened */
    bool is_held;
};

/* Zeroed, it is ready. */
struct key_guard {
    struct buffer queue; /* of struct keystroke */
    int64_t decides_ms;  /* until when the first of those is kept waiting, or 0 */
    struct key_run run;

    struct keystroke click; /* the last that passed */
    struct box click_area;  /* the double-click area that it was in, or an empty one */

    struct {
        struct focus_change change;
        int64_t at_ms;
    } changes[KEY_GUARD_CHANGES]; /* the newest first */

    char notice[KEY_GUARD_NOTICE_BYTES];
    int64_t notice_ms;      /* when it was given */
    int64_t notice_ends_ms; /* or 0 if there is none */
    bool needs_drawing;     /* the notice has changed since key_guard_draw() */
};

void key_guard_free(struct key_guard *guard);

/* Add all that have arrived before taking any: those behind a key tell whether it is held. */
void key_guard_add(struct key_guard *guard, struct keystroke stroke);

/* The next key for the screen that has this focus. False if there is none yet. */
bool key_guard_take(struct key_guard *guard, const struct focus *focus,
                    const struct settings *settings, int64_t now_ms, struct key *key);

/* For a key that interrupts. If it is waiting, drops it with all before it, and returns true. */
bool key_guard_skip_to(struct key_guard *guard, uint32_t code);

/* When to call key_guard_take() again though nothing arrives, or INT64_MAX. */
int64_t key_guard_deadline_ms(const struct key_guard *guard);

void key_guard_note_change(struct key_guard *guard, struct focus_change change, int64_t now_ms);

/* Draws the notice, if there is one, over the last row but one. */
void key_guard_draw(struct key_guard *guard, struct canvas *canvas);

/* The same on any row, for a screen's own notice about a key, which may be empty. */
void key_guard_draw_notice(struct canvas *canvas, int32_t y, const char *notice);

#endif
