/* The game that a client watches, as it arrives from the hall. */
#ifndef REDOUBT_NET_HALL_FOLLOWER_H
#define REDOUBT_NET_HALL_FOLLOWER_H

#include "net/hall/channel.h"

/* Zeroed, it watches nobody. */
struct follower {
    struct feed feed;
    uint32_t serial; /* of the latest WATCH; what comes for an earlier one is ignored */
    bool is_asking;  /* a WATCH is to be sent at `ask_due_ms` */
    int64_t ask_due_ms;
    bool is_started;
    bool has_position;
    bool has_ended;

    /* A player who vanishes is asked for again, this often: both may be finding a new server. */
    int32_t tries_left;
};

void follower_free(struct follower *follower);

/* NULL for nobody. */
void follower_watch(struct follower *follower, const char *name);

/* Without `may_return`, the game is gone. */
void follower_lose_connection(struct follower *follower, bool may_return);

/* For FEED, START, RECORDING and POSITION. False for what no correct server sends. */
bool follower_take(struct follower *follower, const struct hall_message *message, int64_t now_ms);

int64_t follower_deadline_ms(const struct follower *follower);
void follower_send(struct follower *follower, struct channel *channel, int64_t now_ms);

/* As hall_link_take_feed(). */
void follower_copy(const struct follower *follower, struct feed *feed);

#endif
