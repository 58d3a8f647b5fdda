/* The layers that co-op adds to the picture of the board. They draw nothing in any other game. */
#ifndef REDOUBT_VIEW_GAME_PARTY_LAYERS_H
#define REDOUBT_VIEW_GAME_PARTY_LAYERS_H

#include "view/game/state.h"

/* Under the enemies: the reach and the route of the seat's captain. */
void party_draw_ground(const struct game_screen *screen, struct canvas *canvas);

/* Over them: friends' cursors, captains, alerts, and marks for those that are out of view. */
void party_draw_figures(const struct game_screen *screen, enum animation_level level,
                        struct canvas *canvas);

#endif
