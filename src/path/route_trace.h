/*
 * The routes of a crowd, in few traces. Part of a shortest route is itself shortest, so walkers
 * are traced farthest first, and each trace stops where it meets an earlier one.
 */
#ifndef REDOUBT_PATH_ROUTE_TRACE_H
#define REDOUBT_PATH_ROUTE_TRACE_H

#include "path/field.h"

/*
 * Marks the route from `start` with `mark` (not 0) as far as the goal or a marked cell, and
 * returns how many cells that was: 0 if `start` is marked already or has no route.
 */
int32_t trace_route(const struct field *field, const struct grid *grid, int32_t start,
                    int32_t marks[], int32_t mark);

/*
 * Traces from each of `starts`, farthest first. `marks`, by grid index, gets 0 off the routes
 * and on them the number of the trace, from 1. Returns how many traces were needed.
 */
int32_t trace_crowd(const struct field *field, const struct grid *grid, const int32_t starts[],
                    int32_t start_count, int32_t marks[]);

#endif
