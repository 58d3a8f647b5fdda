/* A page of the options screen on which one table's keys are changed. */
#ifndef REDOUBT_VIEW_OPTIONS_KEYS_PAGE_H
#define REDOUBT_VIEW_OPTIONS_KEYS_PAGE_H

#include "view/widgets/form.h"

enum {
    KEYS_PAGE_NOTE_BYTES = 240,
};

/* Whether the next key is to be bound: in place of the action's keys, or beside them. */
enum key_capture {
    CAPTURE_NOTHING,
    CAPTURE_REPLACEMENT,
    CAPTURE_ADDITION,
};

struct keys_page {
    const struct keymap *keymap;
    struct list list;
    enum key_capture capture;
    char note[KEYS_PAGE_NOTE_BYTES]; /* why the last key was refused, or which action lost it */
};

struct keys_page keys_page_open(const struct keymap *keymap);

/* No action is ever left without a key, so no player can be locked out of a screen. */
enum form_outcome keys_page_press(struct keys_page *page, struct settings *settings,
                                  struct key key);

/* Fills `box`, whose last row is for hints. */
void keys_page_draw(struct keys_page *page, const struct settings *settings, struct canvas *canvas,
                    struct box box);

#endif
