/* The cells that each tower reaches and that any tower watches, worked out once a layout. */
#ifndef REDOUBT_CORE_COMBAT_COVERAGE_H
#define REDOUBT_CORE_COMBAT_COVERAGE_H

#include "core/state/board.h"

/* Brings `covered` and `watched` up to the layout, if they are behind it. */
void coverage_refresh(struct board *board);

#endif
