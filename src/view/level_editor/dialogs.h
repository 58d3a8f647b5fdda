/* The level editor's questions, and its notices about files. */
#ifndef REDOUBT_VIEW_LEVEL_EDITOR_DIALOGS_H
#define REDOUBT_VIEW_LEVEL_EDITOR_DIALOGS_H

#include "view/level_editor/screen.h"
#include "view/widgets/dialog.h"

/* Each of these holds the present text, to be amended. */
struct dialog editor_title_dialog(const struct level_design *design);
struct dialog editor_about_dialog(const struct level_design *design);

/* It suggests the name that the level has, or else one made from its title. */
struct dialog editor_name_dialog(const struct level_editor *editor);

/* `failure` is NULL if all went well. `word` is what --level takes for it, or NULL in a kiosk. */
void editor_report_save(struct level_editor *editor, const char *word, const struct error *failure);

#endif
