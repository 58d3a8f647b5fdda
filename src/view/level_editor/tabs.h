/* What each of the editor's tabs gives to screen.c. */
#ifndef REDOUBT_VIEW_LEVEL_EDITOR_TABS_H
#define REDOUBT_VIEW_LEVEL_EDITOR_TABS_H

#include "view/level_editor/state.h"
#include "view/widgets/sheet.h"

/* A key, with what each table makes of it. The tab's list has already moved. */
struct tab_key {
    struct key key;
    int32_t action;      /* an `enum editor_action`, or KEYMAP_NO_ACTION */
    int32_t list_action; /* an `enum list_action`, likewise */
};

struct tab_class {
    const char *title;
    const char *choose_hint;
    const struct key_hint *hints;
    int32_t hint_count;

    /* How many rows its list has. NULL for a tab that is a form. */
    int32_t (*count_rows)(const struct level_editor *editor);
    enum editor_request (*press)(struct level_editor *editor, struct tab_key key);

    /* Returns a line of help on the selection. */
    const char *(*draw)(struct level_editor *editor, struct canvas *canvas, struct box box);

    /* For a tab that opens a window: gives that a key, and draws it. */
    enum form_outcome (*press_window)(struct level_editor *editor, struct key key);
    const char *(*draw_window)(struct level_editor *editor, struct canvas *canvas, struct box box);
};

extern const struct tab_class level_tab;
extern const struct tab_class towers_tab;
extern const struct tab_class waves_tab;
extern const struct tab_class medals_tab;
extern const struct tab_class trial_tab;

static inline void tab_open_window(struct level_editor *editor)
{
    editor->window = (struct form){.style = FORM_VALUES_IN_COLUMN};
    editor->has_window = true;
}

/* The trial of the selected bot, if it has been run on the level as it now is; or NULL. */
static inline const struct bot_trial *tab_current_trial(const struct level_editor *editor)
{
    const struct bot_trial *trial = &editor->trials[editor->lists[TAB_TRIAL].selected];
    return trial->is_run && !trial->is_stale ? trial : NULL;
}

#endif
