/*
 * The sole right to write one file, so that two copies of the game cannot spoil a save. It is a
 * lock on a hidden neighbour, because each write replaces the file itself.
 */
#ifndef REDOUBT_STORE_WRITE_LOCK_H
#define REDOUBT_STORE_WRITE_LOCK_H

#include <stdbool.h>

#include "base/error.h"
#include "sys/file.h"
#include "sys/lock.h"

/* Zeroed, it claims nothing. */
struct write_lock {
    char path[FILE_PATH_BYTES]; /* of the claimed file, which need not exist yet */
    char lock_path[FILE_PATH_BYTES];
    struct lock lock;
};

enum lock_result write_lock_take(struct write_lock *write_lock, const char *path,
                                 struct error *error);
void write_lock_release(struct write_lock *write_lock);

static inline bool write_lock_is_held(const struct write_lock *write_lock)
{
    return write_lock->path[0] != '\0';
}

#endif
