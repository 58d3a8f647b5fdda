/* The title screen, and the guide, options and lab's menu that it opens. */
#ifndef REDOUBT_UI_MENU_MENU_H
#define REDOUBT_UI_MENU_MENU_H

#include "ui/ui.h"

/*
 * Returns when the player leaves or the UI quits. Errors are shown on the screen; this is false
 * only for one that came too late for that, such as a failed save after a hang-up.
 */
bool menu_run(const struct app *app, struct error *error);

/* The guide to the chosen content. */
bool guide_run(const struct app *app, struct error *error);

/* Each change is applied and stored at once. Never fails: a failure to store is shown instead. */
bool options_run(const struct app *app, struct error *error);

/* False if the lessons cannot be listed. */
bool lab_menu_run(const struct app *app, struct error *error);

#endif
