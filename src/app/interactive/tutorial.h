/* The tutorial: the chapters in the shipped data, each a small game that is not saved. */
#ifndef REDOUBT_APP_INTERACTIVE_TUTORIAL_H
#define REDOUBT_APP_INTERACTIVE_TUTORIAL_H

#include "app/interactive/player.h"

/* Returns when the player has finished or left it. */
bool tutorial_run(const struct player *player, struct error *error);

#endif
