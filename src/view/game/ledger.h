/* What a larger terminal has room to show all the time, and a smaller one on request. */
#ifndef REDOUBT_VIEW_GAME_LEDGER_H
#define REDOUBT_VIEW_GAME_LEDGER_H

#include "view/game/state.h"

/* The second panel and the log, where the layout has them, and an enemy's mind if asked for. */
void ledger_draw(const struct game_screen *screen, struct canvas *canvas);

/* Every camp's worker and processing queue, up to `most` of them. */
void ledger_draw_camps(struct sheet *sheet, const struct board *board, int32_t most);

#endif
