/* The lab from its first screen, as the menu opens it. */
#ifndef REDOUBT_UI_LAB_MENU_H
#define REDOUBT_UI_LAB_MENU_H

#include "ui/ui.h"

/* False if the lessons cannot be listed. */
bool lab_open(const struct app *app, struct error *error);

#endif
