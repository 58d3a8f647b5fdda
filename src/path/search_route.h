/* The route that a search found, cell by cell. */
#ifndef REDOUBT_PATH_SEARCH_ROUTE_H
#define REDOUBT_PATH_SEARCH_ROUTE_H

#include <stdbool.h>
#include <stdint.h>

#include "path/search_method.h"

/* Zeroed, a route is empty. Unless it is any-angle, its length is straight + diagonal * sqrt(2). */
struct search_route {
    struct point *cells; /* from start to goal, with those that a jump passed over */
    int32_t count;
    int32_t capacity;
    bool is_outline;   /* set by its owner, to be spared the cells that a jump passed over */
    bool is_any_angle; /* it has only the cells where it turns, and straight lines join them */
    int64_t straight;  /* the costs of the cells entered by a straight move */
    int64_t diagonal;
    int64_t length; /* in the units of a cell's g */
};

/* A search makes its route with these, in this order. Clearing keeps memory and is_outline. */
void search_route_clear(struct search_route *route);
void search_route_extend(struct search_route *route, const struct search_method *method,
                         struct point parent);
void search_route_reverse(struct search_route *route);
void search_route_measure(struct search_route *route, const struct search_problem *problem);

void search_route_free(struct search_route *route);

#endif
