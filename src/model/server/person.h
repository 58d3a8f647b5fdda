/* Who is at the other end of a connection to a server. */
#ifndef REDOUBT_MODEL_SERVER_PERSON_H
#define REDOUBT_MODEL_SERVER_PERSON_H

#include "model/roster.h"
#include "model/summary.h"

enum {
    PASS_BYTES = 16,
    PEER_TEXT_BYTES = 64,
};

/* A secret that a kiosk gives each login, by which a server on the same root knows the player. */
struct pass {
    uint8_t bytes[PASS_BYTES]; /* all zero for none */
};

enum person_kind {
    PERSON_VISITOR, /* has no pass, and so only a name of their own choosing */
    PERSON_GUEST,   /* has logged in to the kiosk with no key */
    PERSON_MEMBER,  /* has an account */
    PERSON_KIND_COUNT,
};

struct person {
    enum person_kind kind;
    char account[SUMMARY_NAME_BYTES]; /* the `player` of their store; empty for a visitor */
    char name[ROSTER_NAME_BYTES];     /* as others see it */
    char peer[PEER_TEXT_BYTES];       /* the address that they call from, for the log */
    bool is_banned;
    int32_t muted_seconds; /* that were left when this was read; 0 if they may chat */
};

#endif
