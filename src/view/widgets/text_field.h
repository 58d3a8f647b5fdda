/* One line that a player types. */
#ifndef REDOUBT_VIEW_WIDGETS_TEXT_FIELD_H
#define REDOUBT_VIEW_WIDGETS_TEXT_FIELD_H

#include "view/widgets/canvas.h"
#include "view/widgets/key.h"

enum {
    TEXT_FIELD_MAX_CHARACTERS = 255,
};

/* Start one as `struct text_field field = {.limit_characters = n};`. */
struct text_field {
    int32_t limit_characters;
    bool is_secret; /* drawn as stars */
    char text[TEXT_FIELD_MAX_CHARACTERS * 4 + 1];
};

/* Types, or erases with Backspace, Ctrl-w and Ctrl-u. False for any other key. */
bool text_field_press(struct text_field *field, struct key key);

/* Replaces the text with as much of this as it takes. */
void text_field_set(struct text_field *field, const char *text);

/* Draws as much of its end as fits one row of `box`, and a caret if it is being typed in. */
void text_field_draw(const struct text_field *field, struct canvas *canvas, struct box box,
                     struct pen pen, bool has_caret);

#endif
