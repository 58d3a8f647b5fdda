/*
 * A lock that the newest comer gets. When a connection dies unnoticed its process lives on for a
 * while, and its player, who has already logged in again, should not have to wait for that.
 */
#ifndef REDOUBT_SYS_LOGIN_LOCK_H
#define REDOUBT_SYS_LOGIN_LOCK_H

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"

struct login_lock {
    int descriptor;
};

/* Sends SIGTERM to any process that holds the file at `path`, and waits so long for it to go. */
bool login_lock_take(struct login_lock *login, const char *path, int64_t patience_ms,
                     struct error *error);
void login_lock_leave(struct login_lock *login);

#endif
