/* The ghost's line: what Enter would do, or why it would not. */
#ifndef REDOUBT_VIEW_GAME_PLACEMENT_STATUS_H
#define REDOUBT_VIEW_GAME_PLACEMENT_STATUS_H

#include "view/game/state.h"

/* Draws nothing until there is a preview. */
void placement_status_draw(const struct game_screen *screen, struct sheet *sheet);

#endif
