/* Runs enemies' behaviour trees against the board. */
#ifndef REDOUBT_CORE_BEHAVIOUR_BEHAVIOUR_H
#define REDOUBT_CORE_BEHAVIOUR_BEHAVIOUR_H

#include "core/state/board.h"

/* An enemy's timer is due: runs those of its brains that asked for this tick. */
void behaviour_run(struct board *board, int32_t slot);

/* Halts a dead enemy's trees and runs each once more, in which only a split can happen. */
void behaviour_run_on_death(struct board *board, int32_t slot);

/* Answers a condition node. Only "chance" changes anything: it draws a random number. */
bool condition_holds(struct board *board, int32_t slot, const struct brain *brain,
                     const struct tree_node *node);

#endif
