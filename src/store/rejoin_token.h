/*
 * Rejoin tokens on disk, so that a player can return to their seat from a new process. A token is
 * write-locked while in use, so clients that share a home never take each other's seats. No
 * failure is reported: it only leaves the player without a token.
 */
#ifndef REDOUBT_STORE_REJOIN_TOKEN_H
#define REDOUBT_STORE_REJOIN_TOKEN_H

#include "model/kept_tokens.h"
#include "model/roster.h"
#include "store/store.h"
#include "sys/socket.h"

enum {
    REJOIN_TOKEN_BYTES = KEPT_TOKEN_BYTES,
};

/* Zeroed, it is blank and not locked. */
struct rejoin_token {
    char address[ADDRESS_TEXT_BYTES];
    char name[ROSTER_NAME_BYTES];
    uint8_t bytes[REJOIN_TOKEN_BYTES]; /* all zero if there is none yet */
    struct kept_tokens kept;
    struct write_lock write_lock;
};

/* Reads a recent token that nobody is using, and leaves it unlocked. False if there is none. */
bool rejoin_token_find(struct rejoin_token *token, const struct store *store);

/* Locks and reads the token of that address and name, or else a blank one. `store` may be NULL. */
void rejoin_token_take(struct rejoin_token *token, const struct store *store, const char *address,
                       const char *name);

/* Writes these, unless they are the ones that it has. */
void rejoin_token_save(struct rejoin_token *token, const uint8_t bytes[REJOIN_TOKEN_BYTES],
                       const struct kept_tokens *kept);

/* Unlocks it, and deletes it too if it `is_spent`; but never its kept tokens. */
void rejoin_token_release(struct rejoin_token *token, bool is_spent);

#endif
