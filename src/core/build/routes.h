/*
 * The route from each spawn. On a road, enemies gain speed as the routes grow longer, and health on
 * a route that is longer than the shortest.
 */
#ifndef REDOUBT_CORE_BUILD_ROUTES_H
#define REDOUBT_CORE_BUILD_ROUTES_H

#include "core/state/board.h"

/* Lists and traces the routes from a fresh field. */
void routes_refresh(struct board *board);

int32_t routes_shortest_steps(const struct board *board);

/* Rounded down. */
int32_t routes_mean_steps(const struct board *board);

/* How many of `spawn_count` spawns bring the reward for a fork. On open ground none does. */
int32_t routes_rewarded_forks(const struct board *board, int32_t spawn_count);

#endif
