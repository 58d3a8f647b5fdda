/* The route from each spawn, and the tile hunter's price for long and for uneven roads. */
#ifndef REDOUBT_CORE_BUILD_ROUTES_H
#define REDOUBT_CORE_BUILD_ROUTES_H

#include "core/state/board.h"

/* Lists and traces the routes from a fresh field. */
void routes_refresh(struct board *board);

int32_t routes_shortest_steps(const struct board *board);

/* Rounded down. */
int32_t routes_mean_steps(const struct board *board);

#endif
