/* What the panels and windows say of a co-op game's players, captains and chests. */
#ifndef REDOUBT_VIEW_GAME_PARTY_PANEL_H
#define REDOUBT_VIEW_GAME_PARTY_PANEL_H

#include "view/game/state.h"

/* For a panel: as fully as `most_rows` allows, and in one row at the least. */
void party_panel_draw(const struct game_screen *screen, struct sheet *sheet, int32_t most_rows);

/* A few lines about the chest, or the captain at rest, under the cursor. False if there is none. */
bool party_details_draw(const struct game_screen *screen, struct sheet *sheet);

/* For a window: a row each, with commanders, kills, damage and absences. Nothing outside co-op. */
void party_table_draw(const struct game_screen *screen, struct sheet *sheet);

#endif
