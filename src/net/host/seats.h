/* Who is in a host's match: admitting, seating and losing peers. */
#ifndef REDOUBT_NET_HOST_SEATS_H
#define REDOUBT_NET_HOST_SEATS_H

#include "net/host/state.h"

/* Welcomes the peer, or dismisses it. */
void host_admit(struct host *host, struct peer *peer, const struct hello *hello);

/* Tells the peer why, and takes it out of the match. */
PRINTF_LIKE(4, 5)
void host_dismiss(struct host *host, struct peer *peer, enum dismissal cause, const char *format,
                  ...);

/* Takes it out of the match: its seat is freed in the lobby, and later held by a bot. */
void host_release(struct host *host, struct peer *peer, const char *cause);

/* Dismisses whoever else has that name. A seat would not do: it may have changed hands. */
void host_remove(struct host *host, const struct peer *leader, const char *name);

/* Puts a bot in an empty seat, or takes one out. Any other seat stays as it is. */
void host_fill_seat(struct host *host, int32_t seat, bool with_bot);

/* Whether every seat is taken and ready. */
bool host_is_ready(const struct host *host);

#endif
