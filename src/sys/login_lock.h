/*
 * A lock that the newest comer gets. When a connection dies unnoticed its process lives on for a
 * while, and its player, who has already logged in again, should not have to wait for that.
 */
#ifndef REDOUBT_SYS_LOGIN_LOCK_H
#define REDOUBT_SYS_LOGIN_LOCK_H

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"

struct seat {
    int descriptor;
};

/* Sends SIGTERM to any process that holds the file at `path`, and waits so long for it to go. */
bool seat_take(struct seat *seat, const char *path, int64_t patience_ms, struct error *error);
void seat_leave(struct seat *seat);

#endif
