/*
 * The rejoin tokens of a player's seats, kept so that a seat outlives the process that held it.
 * A ticket is claimed while in use, so clients that share a home never take each other's seats.
 * They are a convenience: whatever fails here only leaves a player without one.
 */
#ifndef REDOUBT_STORE_REJOIN_TOKEN_H
#define REDOUBT_STORE_REJOIN_TOKEN_H

#include "model/roster.h"
#include "store/store.h"
#include "store/write_lock.h"
#include "sys/socket.h"

enum {
    TICKET_TOKEN_BYTES = 16,
};

/* Zeroed, it is blank and unclaimed. */
struct ticket {
    char address[ADDRESS_TEXT_BYTES];
    char name[ROSTER_NAME_BYTES];
    uint8_t token[TICKET_TOKEN_BYTES]; /* all zero if there is none yet */
    struct claim claim;
};

/* Reads, without claiming it, a recent ticket that nobody is using. False if there is none. */
bool ticket_find(struct ticket *ticket, const struct store *store);

/* Claims the ticket of that address and name, or else a blank one. `store` may be NULL. */
void ticket_claim(struct ticket *ticket, const struct store *store, const char *address,
                  const char *name);

/* Stores the token, unless it is the same. */
void ticket_keep(struct ticket *ticket, const uint8_t token[TICKET_TOKEN_BYTES]);

void ticket_release(struct ticket *ticket, bool is_spent);

#endif
