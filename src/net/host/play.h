/* A host's match in play: its ticks and commands, and the stream that each board follows. */
#ifndef REDOUBT_NET_HOST_PLAY_H
#define REDOUBT_NET_HOST_PLAY_H

#include "net/host/state.h"

void host_start_match(struct host *host);

/* Runs one tick, and finishes the match if that decides it. */
void host_run_tick(struct host *host);

void host_finish_match(struct host *host);

/*
 * Stamps a peer's command for its own seat, which is the only one that it can name, or refuses it.
 * False if the peer had no right to ask.
 */
bool handle_command(struct host *host, struct peer *peer, uint32_t serial,
                    const struct command *command);

#endif
