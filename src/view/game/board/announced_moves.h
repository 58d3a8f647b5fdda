/* Marks the cells that the moves which the enemies in view have announced are going to hit. */
#ifndef REDOUBT_VIEW_GAME_BOARD_ANNOUNCED_MOVES_H
#define REDOUBT_VIEW_GAME_BOARD_ANNOUNCED_MOVES_H

#include "view/game/board/crowd.h"

/* The ability that an enemy is winding up, or NULL. */
const struct ability *announced_move(const struct board *board, int32_t slot);

/*
 * For bosses, under the enemies: the route within reach of a move that aids allies, or else the
 * stretch ahead, where the boss will run or its summoned enemies will walk.
 */
void announced_moves_draw_areas(const struct board *board, const struct crowd *crowd,
                                struct canvas *canvas);

/* Over the enemies: the towers to be jammed, the wall to be broken, the end of a jump. */
void announced_moves_draw_targets(const struct board *board, const struct crowd *crowd,
                                  struct canvas *canvas);

#endif
