#include "support/terrain_oracle.h"

#include <stdlib.h>

#include "base/memory.h"

void terrain_randomize(struct terrain *terrain, struct random *random, int max_side, bool weighted)
{
    int width = random_between(random, 1, max_side);
    int height = random_between(random, 1, max_side);
    int blocked_pct = random_below(random, 40);
    uint8_t *costs = memory_new((size_t)width * (size_t)height, 1);
    for (int index = 0; index < width * height; index++) {
        if (!random_chance(random, blocked_pct)) {
            costs[index] = (uint8_t)(weighted ? random_between(random, 1, TERRAIN_MAX_COST) : 1);
        }
    }
    terrain_load(terrain, width, height, costs);
    free(costs);
}

struct point terrain_random_point(const struct terrain *terrain, struct random *random)
{
    int x = random_below(random, terrain->width);
    return (struct point){x, random_below(random, terrain->height)};
}

double terrain_oracle_move(const struct terrain *terrain, struct point from, struct point to,
                           bool diagonals)
{
    int64_t squared = point_distance_squared(from, to);
    if (squared == 1) {
        return terrain_cost(terrain, to);
    }
    bool clear = terrain_cost(terrain, (struct point){from.x, to.y}) != TERRAIN_BLOCKED &&
                 terrain_cost(terrain, (struct point){to.x, from.y}) != TERRAIN_BLOCKED;
    return squared == 2 && diagonals && clear ? terrain_cost(terrain, to) * 1.4142135623730951 : 0;
}

static bool relax_all(const struct terrain *terrain, double lengths[], bool diagonals)
{
    bool changed = false;
    for (int index = 0; index < terrain->width * terrain->height; index++) {
        struct point at = {index % terrain->width, index / terrain->width};
        for (int near = 0; near < 9 && lengths[index] >= 0; near++) {
            struct point next = {at.x + near % 3 - 1, at.y + near / 3 - 1};
            double cost = terrain_oracle_move(terrain, at, next, diagonals);
            if (cost > 0) {
                double *known = &lengths[next.y * terrain->width + next.x];
                if (*known < 0 || lengths[index] + cost < *known - 1e-9) {
                    *known = lengths[index] + cost;
                    changed = true;
                }
            }
        }
    }
    return changed;
}

double terrain_oracle_length(const struct terrain *terrain, struct point from, struct point to,
                             bool diagonals)
{
    if (terrain_cost(terrain, from) == TERRAIN_BLOCKED) {
        return -1;
    }
    double *lengths;
    MEMORY_NEW(lengths, terrain->width * terrain->height);
    for (int index = 0; index < terrain->width * terrain->height; index++) {
        lengths[index] = index == from.y * terrain->width + from.x ? 0 : -1;
    }
    while (relax_all(terrain, lengths, diagonals)) {
    }
    double length = lengths[to.y * terrain->width + to.x];
    free(lengths);
    return length;
}
