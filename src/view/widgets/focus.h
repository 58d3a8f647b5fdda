/*
 * The focus: what the keys mean on a screen as it now stands. A screen states it as data, so that
 * the key guard can judge a key before the screen acts on it.
 */
#ifndef REDOUBT_VIEW_WIDGETS_FOCUS_H
#define REDOUBT_VIEW_WIDGETS_FOCUS_H

#include "view/widgets/keymap.h"

enum {
    FOCUS_MAX_KEYMAPS = 3,
};

/* What is taken besides the keys of the tables. */
enum focus_field {
    FOCUS_NO_FIELD,
    FOCUS_DIGITS,
    FOCUS_LETTERS, /* a letter that the first table leaves free may choose, and acts once */
    FOCUS_TEXT,
    FOCUS_QUESTION, /* a key of the tables, in either case, says yes; any other says no */
    FOCUS_ANY_KEY,  /* every key has a meaning */
};

/* A clickable area of the screen. */
struct button {
    struct box box;
    int32_t action;
};

/* Its pointers are borrowed from the screen, and last until that changes. */
struct focus {
    const struct keymap *keymaps[FOCUS_MAX_KEYMAPS]; /* the first to bind a key has it */
    enum focus_field field;                          /* which comes before them all */

    const struct button *buttons; /* for actions of `button_keymap` */
    int32_t button_count;
    const struct keymap *button_keymap;
    struct box double_click_area; /* where a second click is expected: it confirms, say */
    bool tracks_pointer;          /* it takes hovers and releases, which no other screen gets */
};

/*
 * Something that a screen did by itself, after which a key no longer does what a player who is
 * just pressing it has in mind.
 */
struct focus_change {
    const char *what;            /* a whole sentence, which is never freed; NULL for no change */
    const struct keymap *keymap; /* NULL if it concerns every key that acts once */
    int32_t action;              /* otherwise the keys and buttons of this action */
};

/* The same focus, with one more table in front of its own. */
struct focus focus_under(const struct keymap *keymap, struct focus focus);

/* Whether a field takes the key as a character. */
bool focus_types(const struct focus *focus, uint32_t code);

/* The action of `button_keymap` at a column and a row, or KEYMAP_NO_ACTION. */
int32_t focus_button_at(const struct focus *focus, struct point place);

/* Whether a key or a click may act again while it is held. If no table says, it may not. */
bool focus_repeats(const struct focus *focus, const struct settings *settings, struct key key);

/*
 * For a character that means nothing here, writes a hint at the likely cause: Caps Lock, or the
 * keyboard's layout. False for any other key.
 */
bool focus_explain_unbound(const struct focus *focus, const struct settings *settings,
                           uint32_t code, char *hint, size_t hint_bytes);

#endif
