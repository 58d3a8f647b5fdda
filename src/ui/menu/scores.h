/* The menu's tables of scores. */
#ifndef REDOUBT_UI_MENU_SCORES_H
#define REDOUBT_UI_MENU_SCORES_H

#include "ui/user.h"

bool scores_open(const struct user *user, struct error *error);

#endif
