/* The level editor's screen: five tabs over one design. It opens no file and plays no game. */
#ifndef REDOUBT_VIEW_LEVEL_EDITOR_SCREEN_H
#define REDOUBT_VIEW_LEVEL_EDITOR_SCREEN_H

#include "view/level_editor/state.h"

extern const struct keymap level_editor_keymap;

/* Copies the design. */
void level_editor_init(struct level_editor *editor, const struct settings *settings,
                       const struct content *content, const struct level_design *design);
void level_editor_free(struct level_editor *editor);

struct focus level_editor_focus(struct level_editor *editor);
enum editor_request level_editor_press(struct level_editor *editor, struct key key);
void level_editor_draw(struct level_editor *editor, struct canvas *canvas);

/* Call before changing the design from outside, so that it can be undone. */
void level_editor_push_undo(struct level_editor *editor);

#endif
