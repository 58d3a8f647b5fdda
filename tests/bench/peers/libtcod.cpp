// libtcod's distance map and its A*.
#include <cmath>
#include <libtcod/fov.h>
#include <libtcod/path.h>
#include <vector>

#include "peers.h"

namespace
{

// Dijkstra's search is its only working routine for this: 1.18 has no BFS, and TCOD_pf_compute()
// leaves the distances as they were.
struct Field {
    int width;
    int height;
    TCOD_map_t map;
    TCOD_dijkstra_t distances;
};

void *build_field(const uint8_t open[], int width, int height)
{
    TCOD_map_t map = TCOD_map_new(width, height);
    for (int cell = 0; cell < width * height; cell++) {
        TCOD_map_set_properties(map, cell % width, cell / width, true, open[cell]);
    }
    return new Field{width, height, map, TCOD_dijkstra_new(map, 0)};
}

void fill(void *pointer, int goal)
{
    const Field *field = static_cast<Field *>(pointer);
    TCOD_dijkstra_compute(field->distances, goal % field->width, goal / field->width);
}

void read_steps(void *pointer, int32_t steps[])
{
    const Field *field = static_cast<Field *>(pointer);
    for (int cell = 0; cell < field->width * field->height; cell++) {
        steps[cell] = int32_t(std::lround(TCOD_dijkstra_get_distance(
            field->distances, cell % field->width, cell / field->width)));
    }
}

void release_field(void *pointer)
{
    Field *field = static_cast<Field *>(pointer);
    TCOD_dijkstra_delete(field->distances);
    TCOD_map_delete(field->map);
    delete field;
}

struct Route {
    int width;
    std::vector<uint8_t> open;
    TCOD_path_t path;
};

// Given a plain map, libtcod would cut corners, and so answer an easier question.
float move_cost(int from_x, int from_y, int to_x, int to_y, void *pointer)
{
    const Route *route = static_cast<Route *>(pointer);
    const uint8_t *open = route->open.data();
    return open[to_y * route->width + to_x] & open[from_y * route->width + to_x] &
           open[to_y * route->width + from_x];
}

void *build_route(const uint8_t open[], int width, int height)
{
    Route *route = new Route{width, std::vector<uint8_t>(open, open + width * height), nullptr};
    route->path = TCOD_path_new_using_function(width, height, move_cost, route, float(M_SQRT2));
    return route;
}

double find(void *pointer, int start, int goal)
{
    const Route *route = static_cast<Route *>(pointer);
    int x = start % route->width;
    int y = start / route->width;
    if (!TCOD_path_compute(route->path, x, y, goal % route->width, goal / route->width)) {
        return -1;
    }
    double length = 0;
    for (int next_x, next_y; TCOD_path_walk(route->path, &next_x, &next_y, false);) {
        length += next_x != x && next_y != y ? M_SQRT2 : 1;
        x = next_x;
        y = next_y;
    }
    return length;
}

void release_route(void *pointer)
{
    Route *route = static_cast<Route *>(pointer);
    TCOD_path_delete(route->path);
    delete route;
}

} // namespace

const field_peer libtcod_field = {"libtcod's Dijkstra", build_field, fill, read_steps,
                                  release_field};
const route_peer libtcod_route = {"libtcod's A*", build_route, find, release_route};
