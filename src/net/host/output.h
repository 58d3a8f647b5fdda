/*
 * What closes each write to a peer. Commands and chat are already in its output; state that a newer
 * copy would replace, and the chunks of big transfers, are made only now and only if there is room.
 */
#ifndef REDOUBT_NET_HOST_OUTPUT_H
#define REDOUBT_NET_HOST_OUTPUT_H

#include "net/host/state.h"

void host_fill_outputs(struct host *host);

/* Notes how many bytes of chunks a peer has. False if it claims more than were sent. */
bool handle_received(const struct host *host, struct peer *peer, uint64_t total_bytes);

#endif
