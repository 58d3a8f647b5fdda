/* The title screen and all that it leads to. In a kiosk it asks for no path and no address. */
#ifndef REDOUBT_UI_MENU_MENU_H
#define REDOUBT_UI_MENU_MENU_H

#include "ui/ui.h"

/*
 * Returns when the player leaves or the UI quits. Trouble is shown on the screen; this is false
 * only for trouble that came too late for that, such as a failed save after a hang-up.
 */
bool menu_run(const struct app *app, struct error *error);

/* The tower guide and bestiary, outside a game. */

/* Of the shipped content. */
bool guide_run(const struct app *app, struct error *error);

/* The options screen at work. Each change takes effect, and is stored, as it is made. */

/* Never fails: a change that cannot be stored is reported on the screen. */
bool options_run(const struct app *app, struct error *error);

#endif
