#include "path/search_route.h"

#include <stdlib.h>

#include "base/memory.h"
#include "path/jump.h"

void search_route_clear(struct search_route *route)
{
    *route = (struct search_route){
        .cells = route->cells, .capacity = route->capacity, .is_outline = route->is_outline};
}

static void append(struct search_route *route, struct point at)
{
    MEMORY_RESERVE(route->cells, route->capacity, route->count + 1);
    route->cells[route->count++] = at;
}

/* Goes on from the last cell in a straight or diagonal line. */
static void append_line(struct search_route *route, struct point to)
{
    struct point at = route->cells[route->count - 1];
    const struct point step = {int_compare(to.x, at.x), int_compare(to.y, at.y)};
    while (!point_equal(at, to)) {
        at = (struct point){at.x + step.x, at.y + step.y};
        append(route, at);
    }
}

void search_route_extend(struct search_route *route, const struct search_method *method,
                         struct point parent)
{
    if (method->algorithm != SEARCH_JPS || route->count == 0 || route->is_outline) {
        append(route, parent);
        return;
    }
    append_line(route, jump_bend(method->diagonals, parent, route->cells[route->count - 1]));
    append_line(route, parent);
}

void search_route_reverse(struct search_route *route)
{
    for (int32_t low = 0, high = route->count - 1; low < high; low++, high--) {
        struct point kept = route->cells[low];
        route->cells[low] = route->cells[high];
        route->cells[high] = kept;
    }
}

void search_route_measure(struct search_route *route, const struct search_problem *problem)
{
    route->is_any_angle = problem->method.algorithm == SEARCH_THETA;
    for (int32_t index = 1; index < route->count; index++) {
        struct point from = route->cells[index - 1];
        struct point to = route->cells[index];
        if (route->is_any_angle) {
            route->length += search_line_length(from, to);
            continue;
        }
        /* Only a jump makes several moves at once, and then every cell costs 1. */
        int32_t cost = problem->map->weighted_cells > 0 ? cost_map_at(problem->map, to) : 1;
        int32_t dx = int_abs(to.x - from.x);
        int32_t dy = int_abs(to.y - from.y);
        int32_t diagonal = problem->method.diagonals ? int_min(dx, dy) : 0;
        route->diagonal += cost * diagonal;
        route->straight += cost * (dx + dy - 2 * diagonal);
    }
    route->length += route->straight * SEARCH_STRAIGHT + route->diagonal * SEARCH_DIAGONAL;
}

void search_route_free(struct search_route *route)
{
    free(route->cells);
    *route = (struct search_route){0};
}
