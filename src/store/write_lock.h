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
struct claim {
    char path[FILE_PATH_BYTES]; /* of the claimed file, which need not exist yet */
    char lock_path[FILE_PATH_BYTES];
    struct lock lock;
};

enum lock_result claim_take(struct claim *claim, const char *path, struct error *error);
void claim_release(struct claim *claim);

static inline bool claim_is_held(const struct claim *claim)
{
    return claim->path[0] != '\0';
}

#endif
