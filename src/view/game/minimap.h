/* A board that is too large for the screen, in small, with the part in view picked out. */
#ifndef REDOUBT_VIEW_GAME_MINIMAP_H
#define REDOUBT_VIEW_GAME_MINIMAP_H

#include "view/game/board/viewport.h"
#include "view/widgets/sheet.h"

/* Takes at most `most_rows` of the sheet. */
void minimap_draw(struct sheet *sheet, const struct board *board, const struct viewport *viewport,
                  int32_t most_rows);

#endif
