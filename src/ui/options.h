/* The options screen at work. Each change takes effect, and is stored, as it is made. */
#ifndef REDOUBT_UI_OPTIONS_H
#define REDOUBT_UI_OPTIONS_H

#include "ui/user.h"

/* Never fails: a change that cannot be stored is reported on the screen. */
bool options_run(const struct user *user, struct error *error);

#endif
