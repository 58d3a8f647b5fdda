/* The hall's screen, and all that it leads to: rooms, games to watch and the tables. */
#ifndef REDOUBT_UI_HALL_HALL_H
#define REDOUBT_UI_HALL_HALL_H

#include "ui/ui.h"

/* Its strings are borrowed. */
struct hall_visit {
    const char *address; /* of the server, for its rooms */
    const char *name;    /* that a visitor asked for; NULL for a player with a pass */
    bool returns;        /* it goes first to the match in which the player has a seat */
};

/*
 * Runs on the app's link, which is attached to the UI, until the player goes back. False if the
 * server has sent them away.
 */
bool hall_run(const struct app *app, struct hall_visit visit, struct error *error);

#endif
