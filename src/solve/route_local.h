/*
 * Searches for a long route that prove nothing. Each improves the search's best layout if it can,
 * and starts and ends with no wall standing.
 */
#ifndef REDOUBT_SOLVE_ROUTE_LOCAL_H
#define REDOUBT_SOLVE_ROUTE_LOCAL_H

#include "solve/effort.h"
#include "solve/route_search.h"

/*
 * The greedy method: each wall in turn goes on the cell of the route where it adds the most, the
 * nearest to the spawn among equals. Returns the steps that this comes to.
 */
int32_t route_place_greedily(struct route_search *search, struct effort *effort);

/* Simulated annealing from many starts, for as long as the effort's stage lasts. */
void route_anneal(struct route_search *search, struct random random, struct effort *effort);

#endif
