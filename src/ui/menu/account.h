/* Runs a kiosk's greeting and its Account page. Both need `app->login`. */
#ifndef REDOUBT_UI_MENU_ACCOUNT_H
#define REDOUBT_UI_MENU_ACCOUNT_H

#include "ui/ui.h"

/* Until the newcomer has an account, has linked their key to one, or leaves. */
bool account_greet(const struct app *app, struct error *error);

/* If the login's key comes to lead elsewhere, the UI quits, and the kiosk logs it in again. */
bool account_open(const struct app *app, struct error *error);

#endif
