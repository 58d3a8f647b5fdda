/* The title screen and all that it leads to. In a kiosk it asks for no path and no address. */
#ifndef REDOUBT_UI_MENU_MENU_H
#define REDOUBT_UI_MENU_MENU_H

#include "ui/user.h"

/*
 * Returns when the player leaves or the UI quits. Trouble is shown on the screen; this is false
 * only for trouble that came too late for that, such as a failed save after a hang-up.
 */
bool menu_run(const struct user *user, struct error *error);

#endif
