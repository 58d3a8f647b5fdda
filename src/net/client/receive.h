/* What a client makes of each message from its host. */
#ifndef REDOUBT_NET_CLIENT_RECEIVE_H
#define REDOUBT_NET_CLIENT_RECEIVE_H

#include "net/client/state.h"

/* False for what no host would send. */
bool client_handle_message(struct client *client, const struct message *message, int64_t now_ms);

#endif
