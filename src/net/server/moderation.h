/* What an administrator asks of a running server, on the thread that drives it. */
#ifndef REDOUBT_NET_SERVER_MODERATION_H
#define REDOUBT_NET_SERVER_MODERATION_H

#include "net/server/options.h"

/*
 * `who` is a person as the store of people has them, or a visitor with only the name that others
 * see. Each count is of that person's connections.
 */
int32_t server_kick(struct server *server, const struct person *who, const char *reason);

/* Takes the name and the time of muting. In a room, a new name shows from their next entry. */
int32_t server_update_person(struct server *server, const struct person *who);

/* To the hall, every screen of a kiosk, and every room. */
void server_announce(struct server *server, const char *text);

/* Closes the lobbies, and from now on lets people only return to a match, or watch one. */
void server_drain(struct server *server);
bool server_is_draining(const struct server *server);

/* It is draining, and nobody is in a room. */
bool server_is_drained(const struct server *server);

struct connection_status {
    const struct person *person;
    const char *name;        /* as others see it, which may have a number after the person's */
    const struct room *room; /* NULL in the hall */
    int32_t seat;            /* or NONE */
    const char *activity;    /* in the hall; otherwise empty */
    int32_t connected_seconds;
};

/* False unless the connection is in a room or the hall. All is borrowed until the next call. */
bool server_describe(struct server *server, int32_t connection, struct connection_status *status);

#endif
