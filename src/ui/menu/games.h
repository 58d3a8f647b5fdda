/* The menu's lists of saves and of replays. */
#ifndef REDOUBT_UI_MENU_GAMES_H
#define REDOUBT_UI_MENU_GAMES_H

#include "ui/user.h"

/* Goes straight into a lone save, and offers a choice of several. */
bool games_continue(const struct user *user, struct error *error);

bool games_replays(const struct user *user, struct error *error);

#endif
