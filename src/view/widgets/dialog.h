/* A small window over a screen that asks one thing: a choice from a list, or a line of text. */
#ifndef REDOUBT_VIEW_WIDGETS_DIALOG_H
#define REDOUBT_VIEW_WIDGETS_DIALOG_H

#include "view/widgets/list.h"

enum {
    DIALOG_TEXT_BYTES = 512,
};

enum dialog_outcome {
    DIALOG_OPEN,
    DIALOG_ACCEPTED,
    DIALOG_CANCELLED,
};

/* The strings and items are borrowed. With no items, it asks for `text`. */
struct dialog {
    const char *title;
    const char *note; /* a paragraph above the rest; may be NULL */
    const struct list_item *items;
    struct list list;
    char text[DIALOG_TEXT_BYTES];
    bool may_be_empty; /* otherwise Enter on an empty text cancels */
    bool is_touched;   /* until then the text is a suggestion, which typing replaces */
};

struct focus dialog_focus(const struct dialog *dialog);
enum dialog_outcome dialog_press(struct dialog *dialog, const struct settings *settings,
                                 struct key key);
void dialog_draw(struct dialog *dialog, const struct settings *settings, struct canvas *canvas);

#endif
