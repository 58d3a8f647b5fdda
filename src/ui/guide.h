/* The tower guide and bestiary, outside a game. */
#ifndef REDOUBT_UI_GUIDE_H
#define REDOUBT_UI_GUIDE_H

#include "ui/user.h"

/* Of the shipped content. */
bool guide_run(const struct user *user, struct error *error);

#endif
