/*
 * Exclusive locks between processes, and between holders within one. The system releases them
 * when the holder dies, so none is ever stale.
 */
#ifndef REDOUBT_SYS_LOCK_H
#define REDOUBT_SYS_LOCK_H

#include <stdbool.h>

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

#endif
