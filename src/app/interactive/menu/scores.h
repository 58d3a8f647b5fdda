/* The menu's tables of scores. */
#ifndef REDOUBT_APP_INTERACTIVE_MENU_SCORES_H
#define REDOUBT_APP_INTERACTIVE_MENU_SCORES_H

#include "app/interactive/player.h"

bool scores_open(const struct player *player, struct error *error);

#endif
