/* Reaches a match or a hall at an address that a player typed, or that a kiosk's admin fixed. */
#ifndef REDOUBT_UI_JOIN_H
#define REDOUBT_UI_JOIN_H

#include "net/client/client.h"
#include "runtime/hall_link.h"
#include "ui/ui.h"

/* Plays or watches there, with the app's pass. As for versus_run(). */
bool join_match(const struct app *app, const char *address, struct client_options client,
                struct client_status *status, struct error *error);

/* A link to a hall, and the ssh that carries it, if any. Zeroed, it is closed. */
struct joined_hall {
    struct hall_link *link;
    struct tunnel *tunnel;
};

/*
 * Asks for the hall at an address, and waits for the answer. It stays closed if there is none.
 * False if the address is wrong, ssh has failed, or the player has stopped the wait.
 */
bool join_hall(struct joined_hall *hall, const struct app *app, const char *address,
               const char *name, struct error *error);
void joined_hall_close(struct joined_hall *hall);

#endif
