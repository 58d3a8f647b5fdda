/* Watches another person's solo game as it is played, through a server's hall. */
#ifndef REDOUBT_UI_HALL_WATCH_H
#define REDOUBT_UI_HALL_WATCH_H

#include "ui/ui.h"

struct hall_link;

/*
 * Shows the games of the person of that name, one after another, until the watcher leaves. The link
 * is the one that is attached to the UI. False, with a sentence for the caller to show, if there is
 * nothing that may be watched, or what arrives is damaged.
 */
bool watch_run(const struct app *app, struct hall_link *link, const char *name,
               struct error *error);

#endif
