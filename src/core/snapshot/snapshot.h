/*
 * The exact state of a board as bytes, the same on every machine, for seeking, rejoining and
 * resync. It is for this build alone and is never stored.
 */
#ifndef REDOUBT_CORE_SNAPSHOT_SNAPSHOT_H
#define REDOUBT_CORE_SNAPSHOT_SNAPSHOT_H

#include "base/buffer.h"
#include "core/state/board.h"

/* Appends to `out`. */
void snapshot_write(const struct board *board, struct buffer *out);

/*
 * A new board with no events and no hooks, or NULL if the bytes are not a sound snapshot of a
 * game with this setup and content. Any bytes are safe to try.
 */
struct board *snapshot_read(const struct setup *setup, const struct content *content,
                            const void *bytes, size_t length);

/* The deep hash: of all that a snapshot holds. */
uint64_t snapshot_hash(const struct board *board);

#endif
