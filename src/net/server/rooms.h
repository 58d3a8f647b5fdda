/* A server's table of rooms, as its owner uses it. */
#ifndef REDOUBT_NET_SERVER_ROOMS_H
#define REDOUBT_NET_SERVER_ROOMS_H

#include "net/server/options.h"

/* Oldest first. After each advance the owner sees to those whose match has ended. */
int32_t server_room_count(const struct server *server);
struct room *server_room(const struct server *server, int32_t index);

/* For the one room, or one that is resumed. The owner then fills `host` and `seated`. */
struct room *server_add_room(struct server *server, const struct room_request *request,
                             int64_t now_ms);

/* Lets its connections go, and frees it. The owner then frees its host. */
void server_remove_room(struct server *server, struct room *room);

void room_fill_listing(const struct room *room, struct room_listing *listing);

#endif
