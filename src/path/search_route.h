/* The route that a search found, cell by cell. */
#ifndef REDOUBT_PATH_SEARCH_ROUTE_H
#define REDOUBT_PATH_SEARCH_ROUTE_H

#include <stdint.h>

#include "path/search.h"

/* Zeroed, a route is empty. Its length is straight + diagonal * sqrt(2). */
struct search_route {
    struct point *cells; /* from start to goal, with those that a jump passed over */
    int32_t count;
    int32_t capacity;
    int64_t straight; /* the costs of the cells entered by a straight move */
    int64_t diagonal;
};

/* Replaces `route`, reusing its memory. It is left empty unless the search has found the goal. */
void search_route_read(struct search_route *route, const struct search *search);
void search_route_free(struct search_route *route);

/* In the units of a node's g. */
static inline int64_t search_route_length(const struct search_route *route)
{
    return route->straight * SEARCH_STRAIGHT + route->diagonal * SEARCH_DIAGONAL;
}

#endif
