/* Exclusive file locks. The system releases them when the holder dies, so none is ever stale. */
#ifndef REDOUBT_SYS_LOCK_H
#define REDOUBT_SYS_LOCK_H

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"

/* It excludes other holders in the same process too. Zeroed, it is not held. */
struct lock {
    bool held;
    int descriptor;
};

enum lock_result {
    LOCK_TAKEN,
    LOCK_BUSY,
    LOCK_FAILED,
};

/*
 * Both make the file at `path` if it is missing. Only its holder may remove that file, and does
 * so before releasing the lock. `error` is filled for LOCK_BUSY too.
 */
enum lock_result lock_try(struct lock *lock, const char *path, struct error *error);
bool lock_wait(struct lock *lock, const char *path, struct error *error);

/* Does nothing to a lock that is not held. */
void lock_release(struct lock *lock);

/*
 * A lock that a new login takes away from an old one. When a connection dies unnoticed its process
 * lives on for a while, and the player, who has logged in again, should not have to wait for it.
 */
struct login_lock {
    bool held;
    int descriptor;
};

/*
 * Sends SIGTERM to any process that holds the file at `path`, continues it if it is stopped, and
 * waits for it to let go. One that has not after `grace_ms` is killed.
 */
bool login_lock_take(struct login_lock *login, const char *path, int64_t grace_ms,
                     struct error *error);

/* Whether a new login is waiting for it. */
bool login_lock_is_wanted(const struct login_lock *login);

/* By another process. The holder must not ask: closing any descriptor of the file releases it. */
bool login_lock_is_held(const char *path);

/* Does nothing to a lock that is not held. */
void login_lock_release(struct login_lock *login);

#endif
