/* The exact search for the longest route. */
#ifndef REDOUBT_SOLVE_ROUTE_EXACT_H
#define REDOUBT_SOLVE_ROUTE_EXACT_H

#include "solve/effort.h"
#include "solve/route_search.h"

/*
 * Improves the search's best layout, and returns true if it has shown that none is better before
 * the effort's stage ran out. The better the best is at the start, the less work that takes. It
 * starts and ends with no wall standing.
 */
bool route_branch_and_bound(struct route_search *search, struct effort *effort);

#endif
