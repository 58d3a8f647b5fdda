/*
 * The longest route with N walls: close at most N cells so that every spawn still has a route, and
 * the shortest of those routes is as long as it can be. This is the problem of the most vital nodes
 * of a shortest path, which is NP-hard.
 *
 * Here is what the searches for it share: a grid on which they add and take away walls, and the
 * best layout that any of them has seen.
 */
#ifndef REDOUBT_SOLVE_ROUTE_SEARCH_H
#define REDOUBT_SOLVE_ROUTE_SEARCH_H

#include "core/state/board.h"

struct route_search {
    struct grid grid;   /* the board's, less the `walls` */
    struct field field; /* as route_search_measure() left it */
    int32_t base;       /* like all cells here, a grid index */
    int32_t *spawns;
    int32_t spawn_count;
    uint8_t *is_site; /* by cell: it was open, and the rules let a wall stand there */
    int32_t max_walls;

    int32_t *walls;
    int32_t wall_count;

    int32_t *best_walls;
    int32_t best_wall_count;
    int32_t best_steps;
};

/* It keeps nothing of the board, whose own layout is the first best. */
void route_search_init(struct route_search *search, const struct board *board, int32_t max_walls);
void route_search_free(struct route_search *search);

/* Walls are a stack, though any may be taken out: the last then takes its place. */
void route_search_add_wall(struct route_search *search, int32_t cell);
void route_search_remove_wall(struct route_search *search, int32_t index);

/*
 * The steps from the nearest spawn, or NONE if any spawn is cut off. The layout is kept if it is
 * the best so far.
 */
int32_t route_search_measure(struct route_search *search);

/*
 * Lists the sites on the route that enemies take from the nearest spawn, and returns their number.
 * The last measure must have found a route. `sites` has room for every cell.
 */
int32_t route_search_trace(const struct route_search *search, int32_t sites[]);

/* Drops each wall of the best layout that adds nothing to it. No wall may be standing. */
void route_search_trim_best(struct route_search *search);

#endif
