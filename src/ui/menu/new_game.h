/* Choosing a game from the menu, and playing it. */
#ifndef REDOUBT_UI_MENU_NEW_GAME_H
#define REDOUBT_UI_MENU_NEW_GAME_H

#include "ui/user.h"

bool new_game_open(const struct user *user, struct error *error);

/* Today's seed, in maze mode on normal. */
bool new_game_daily(const struct user *user, struct error *error);

#endif
