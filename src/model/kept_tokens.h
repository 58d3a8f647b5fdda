/*
 * A player's rejoin tokens for the matches at one address that may yet be resumed. They outlast any
 * other match that is played there meanwhile.
 */
#ifndef REDOUBT_MODEL_KEPT_TOKENS_H
#define REDOUBT_MODEL_KEPT_TOKENS_H

#include <stdint.h>

enum {
    KEPT_TOKEN_BYTES = 16,
    MAX_KEPT_TOKENS = 4,
};

struct kept_token {
    uint64_t match_id; /* 0 in an unused entry */
    uint8_t bytes[KEPT_TOKEN_BYTES];
};

/* Newest first, and the unused last. Zeroed, it is empty. */
struct kept_tokens {
    struct kept_token items[MAX_KEPT_TOKENS];
};

#endif
