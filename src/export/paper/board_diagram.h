/* A game's board as an SVG file: the land, the routes, the buildings, the enemies and a legend. */
#ifndef REDOUBT_EXPORT_PAPER_BOARD_DIAGRAM_H
#define REDOUBT_EXPORT_PAPER_BOARD_DIAGRAM_H

#include "base/buffer.h"
#include "core/state/board.h"
#include "model/roster.h"

/* The sea around the land is cropped. The purse is that of `seat`. The roster names captains. */
void board_diagram_write(const struct board *board, int32_t seat, const struct roster *roster,
                         const char *title, struct buffer *out);

#endif
