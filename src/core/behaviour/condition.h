/* The questions that a behaviour tree can ask about its enemy. */
#ifndef REDOUBT_CORE_BEHAVIOUR_CONDITION_H
#define REDOUBT_CORE_BEHAVIOUR_CONDITION_H

#include "core/state/board.h"

/* Only a chance changes anything: it draws from the minds' generator. */
bool condition_holds(struct board *board, int32_t slot, const struct brain *brain,
                     const struct node *node);

#endif
