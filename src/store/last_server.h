/* What the menu remembers of the server whose hall the player entered last. */
#ifndef REDOUBT_STORE_LAST_SERVER_H
#define REDOUBT_STORE_LAST_SERVER_H

#include "model/roster.h"
#include "store/store.h"
#include "sys/socket.h"

struct last_server {
    char address[ADDRESS_TEXT_BYTES]; /* as it was typed; empty in a kiosk */
    char name[ROSTER_NAME_BYTES];     /* that the player asked for there */
    int64_t seen_seconds;             /* they know how their matches up to this time ended */
};

/* It is zeroed if there is none, or its file is damaged. */
void last_server_load(struct last_server *server, const struct store *store);

/* A failure is not reported: at worst, an address has to be typed again. */
void last_server_save(const struct last_server *server, const struct store *store);

#endif
