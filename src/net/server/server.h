/*
 * Many rooms and a hall on one port, as a state machine that does no I/O. It reads each caller's
 * first messages, has them identified, and passes the connection on to a room's host or to the
 * hall. Its owner drives it as it would a host, and makes, records and frees the rooms' hosts.
 *
 * `redoubt host` is the case of one fixed room, with no hall and nobody identified.
 */
#ifndef REDOUBT_NET_SERVER_SERVER_H
#define REDOUBT_NET_SERVER_SERVER_H

#include "net/server/options.h"

struct server *server_new(const struct server_options *options);

/* The owner has removed all rooms. */
void server_free(struct server *server);

/* As those of net/host/host.h. `peer` is a numeric address. */
void server_open_connection(struct server *server, int32_t connection, const char *peer,
                            int64_t now_ms);
void server_receive(struct server *server, int32_t connection, const void *bytes, size_t count,
                    int64_t now_ms);
void server_close_connection(struct server *server, int32_t connection, const char *cause);
void server_advance(struct server *server, int64_t now_ms);
struct buffer *server_output(struct server *server, int32_t connection);
bool server_is_done_with(const struct server *server, int32_t connection);

/* INT64_MAX while it has no connection, and no match runs: a call each second is then enough. */
int64_t server_deadline_ms(const struct server *server);

/* The query, with its `person` filled in. It does nothing if the caller has gone. */
void server_identified(struct server *server, const struct identity_query *answer);

/* NULL if it has one room. */
struct hall *server_hall(struct server *server);

/* Lets every caller go who is in no room, and admits no more. The owner stops the hosts. */
void server_stop(struct server *server);

#endif
