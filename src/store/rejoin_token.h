/*
 * The rejoin tokens of a player's seats, kept so that a seat outlives the process that held it.
 * A rejoin token is claimed while in use, so clients that share a home never take each other's
 * seats. They are a convenience: whatever fails here only leaves a player without one.
 */
#ifndef REDOUBT_STORE_REJOIN_TOKEN_H
#define REDOUBT_STORE_REJOIN_TOKEN_H

#include "model/roster.h"
#include "store/store.h"
#include "sys/socket.h"

enum {
    REJOIN_TOKEN_BYTES = 16,
};

/* Zeroed, it is blank and unclaimed. */
struct rejoin_token {
    char address[ADDRESS_TEXT_BYTES];
    char name[ROSTER_NAME_BYTES];
    uint8_t bytes[REJOIN_TOKEN_BYTES]; /* all zero if there is none yet */
    struct write_lock write_lock;
};

/* Reads, without claiming it, a recent rejoin token that nobody is using. False if there is none.
 */
bool rejoin_token_find(struct rejoin_token *token, const struct store *store);

/* Claims the rejoin token of that address and name, or else a blank one. `store` may be NULL. */
void rejoin_token_take(struct rejoin_token *token, const struct store *store, const char *address,
                       const char *name);

/* Stores the token, unless it is the same. */
void rejoin_token_save(struct rejoin_token *token, const uint8_t bytes[REJOIN_TOKEN_BYTES]);

void rejoin_token_release(struct rejoin_token *token, bool is_spent);

#endif
