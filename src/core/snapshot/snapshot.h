/*
 * The exact state of a board as bytes, the same on every machine, for seeking, rejoining and
 * resync. It holds no cache and no slot: entities go in order of id, and handles go as ids.
 * Hosts send it to clients, so its layout is part of the network protocol.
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

/* A hash of the snapshot's bytes. It cannot see a field that the snapshot leaves out. */
uint64_t snapshot_hash(const struct board *board);

#endif
