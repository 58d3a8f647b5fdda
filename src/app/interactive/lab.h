/* The lab from its first screen, as the menu opens it. */
#ifndef REDOUBT_APP_INTERACTIVE_LAB_H
#define REDOUBT_APP_INTERACTIVE_LAB_H

#include "app/interactive/player.h"

/* False if the lessons cannot be listed. */
bool lab_open(const struct player *player, struct error *error);

#endif
