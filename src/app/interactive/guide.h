/* The tower guide and bestiary, outside a game. */
#ifndef REDOUBT_APP_INTERACTIVE_GUIDE_H
#define REDOUBT_APP_INTERACTIVE_GUIDE_H

#include "app/interactive/player.h"

/* Of the shipped content. */
bool guide_run(const struct player *player, struct error *error);

#endif
