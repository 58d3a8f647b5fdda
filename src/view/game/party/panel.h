/* The list of a co-op game's players. */
#ifndef REDOUBT_VIEW_GAME_PARTY_PANEL_H
#define REDOUBT_VIEW_GAME_PARTY_PANEL_H

#include "view/game/state.h"

/* For a panel: as fully as `most_rows` allows, and in one row at the least. */
void party_panel_draw(const struct game_screen *screen, struct sheet *sheet, int32_t most_rows);

/* For a window: a row each, with commanders, kills, damage and absences. Nothing outside co-op. */
void party_table_draw(const struct game_screen *screen, struct sheet *sheet);

#endif
