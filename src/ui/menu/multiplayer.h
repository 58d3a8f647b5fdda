/* Hosting, joining and returning to a PvP match from the menu. A kiosk offers its own host alone.
 */
#ifndef REDOUBT_UI_MENU_MULTIPLAYER_H
#define REDOUBT_UI_MENU_MULTIPLAYER_H

#include "ui/user.h"

bool multiplayer_open(const struct user *user, struct error *error);

#endif
