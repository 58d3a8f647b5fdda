/* What must follow a change of cells or buildings. */
#ifndef REDOUBT_CORE_BUILD_LAYOUT_H
#define REDOUBT_CORE_BUILD_LAYOUT_H

#include "core/state/board.h"

/* Whether enemies can walk on a cell as it now is. */
bool layout_is_open(const struct board *board, int32_t cell);

/* Recomputes every cache that hangs on the layout, and changes nothing else. */
void layout_rebuild(struct board *board);

/* The same, and then enemies and workers find their way anew. */
void layout_commit(struct board *board);

/* Clears the rubble whose enemies have all gone. */
void layout_clear_rubble(struct board *board);

#endif
