/* The most that a Block could add to the shortest route, for the card that offers it. */
#ifndef REDOUBT_MODEL_BLOCK_GAIN_H
#define REDOUBT_MODEL_BLOCK_GAIN_H

#include "core/state/board.h"

/*
 * In steps, over every place and turn that is legal now. NONE for a Block that stops nobody, and on
 * a board so large that trying them all would keep the player waiting.
 */
int32_t block_best_gain(const struct board *board, int32_t block);

#endif
