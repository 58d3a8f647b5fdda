/* The tutorial: the chapters in the shipped data, each a small game that is not saved. */
#ifndef REDOUBT_UI_TUTORIAL_H
#define REDOUBT_UI_TUTORIAL_H

#include "ui/user.h"

/* Returns when the player has finished or left it. */
bool tutorial_run(const struct user *user, struct error *error);

#endif
