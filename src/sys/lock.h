/*
 * Exclusive locks between processes, and between holders within one. The system releases them
 * when the holder dies, so none is ever stale.
 */
#ifndef REDOUBT_SYS_LOCK_H
#define REDOUBT_SYS_LOCK_H

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"

/* Zeroed, it is not held. */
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
 * A lock that the newest comer gets. When a connection dies unnoticed its process lives on for a
 * while, and its player, who has already logged in again, should not have to wait for that.
 */

struct login_lock {
    int descriptor;
};

/* Sends SIGTERM to any process that holds the file at `path`, and waits so long for it to go. */
bool login_lock_take(struct login_lock *login, const char *path, int64_t patience_ms,
                     struct error *error);
void login_lock_release(struct login_lock *login);

#endif
