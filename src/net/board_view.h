/*
 * A public board as bytes, delta-encoded. A view holds every enemy in sight, but only the cells
 * that differ from what its reader already has, so every view that was written must be read, in
 * order.
 */
#ifndef REDOUBT_NET_BOARD_VIEW_H
#define REDOUBT_NET_BOARD_VIEW_H

#include "base/buffer.h"
#include "model/public_board.h"

/* Appends a view of `seen`. `known` starts zeroed, and follows the cells that the reader has. */
void board_view_write(struct buffer *out, const struct public_board *seen,
                      struct public_board *known);

/*
 * Brings `known` up to date. Any bytes are safe to try: false if they are no view of a game with
 * this setup and content, and `known` is then good only for freeing.
 */
bool board_view_read(const struct buffer *in, struct public_board *known, const struct setup *setup,
                     const struct content *content);

#endif
