#include "path/search_route.h"

#include <stdlib.h>

#include "base/memory.h"

static void append(struct search_route *route, struct point at)
{
    MEMORY_RESERVE(route->cells, route->capacity, route->count + 1);
    route->cells[route->count++] = at;
}

/* Appends the cells that lead from the meeting, which is left out, to where a side began. */
static void follow_parents(struct search_route *route, const struct search *search, int32_t which)
{
    const struct frontier *side = &search->sides[which];
    const struct search_node *node = &side->nodes[side->node_of[search->meeting_key]];
    for (; node->parent != FRONTIER_NONE; node = &side->nodes[node->parent]) {
        struct point at = search_node_point(node);
        struct point parent = search_node_point(&side->nodes[node->parent]);
        while (!point_equal(at, parent)) {
            at = move_from(at, jump_last_move(search->method.diagonals, parent, at), -1);
            append(route, at);
        }
    }
}

static void reverse(struct search_route *route)
{
    for (int32_t low = 0, high = route->count - 1; low < high; low++, high--) {
        struct point kept = route->cells[low];
        route->cells[low] = route->cells[high];
        route->cells[high] = kept;
    }
}

void search_route_read(struct search_route *route, const struct search *search)
{
    *route = (struct search_route){.cells = route->cells, .capacity = route->capacity};
    if (search->status != SEARCH_FOUND) {
        return;
    }
    const struct frontier *forward = &search->sides[SIDE_START];
    append(route, search_node_point(&forward->nodes[forward->node_of[search->meeting_key]]));
    follow_parents(route, search, SIDE_START);
    reverse(route);
    if (search->method.algorithm == SEARCH_BIDIRECTIONAL) {
        follow_parents(route, search, SIDE_GOAL);
    }
    for (int32_t index = 1; index < route->count; index++) {
        struct point from = route->cells[index - 1];
        struct point to = route->cells[index];
        bool is_diagonal = from.x != to.x && from.y != to.y;
        *(is_diagonal ? &route->diagonal : &route->straight) += cost_map_at(search->map, to);
    }
}

void search_route_free(struct search_route *route)
{
    free(route->cells);
    *route = (struct search_route){0};
}
