/* Cells of a grid, counted from the top left, and the four directions between them. */
#ifndef REDOUBT_BASE_POINT_H
#define REDOUBT_BASE_POINT_H

#include <stdbool.h>
#include <stdint.h>

#include "base/integer.h"

struct point {
    int32_t x;
    int32_t y;
};

/* Clockwise, which is also the order in which every search tries its neighbours. */
enum direction {
    NORTH,
    EAST,
    SOUTH,
    WEST,
};

enum {
    DIRECTION_COUNT = 4,
};

static inline bool point_equal(struct point a, struct point b)
{
    return a.x == b.x && a.y == b.y;
}

static inline struct point point_add(struct point a, struct point b)
{
    return (struct point){a.x + b.x, a.y + b.y};
}

static inline bool point_inside(struct point at, int32_t width, int32_t height)
{
    return at.x >= 0 && at.x < width && at.y >= 0 && at.y < height;
}

/* The neighbour of `at` in an `enum direction`. */
static inline struct point point_step(struct point at, int32_t direction)
{
    return (struct point){at.x + (direction == EAST) - (direction == WEST),
                          at.y + (direction == SOUTH) - (direction == NORTH)};
}

static inline int64_t point_distance_squared(struct point a, struct point b)
{
    int64_t dx = (int64_t)a.x - b.x;
    int64_t dy = (int64_t)a.y - b.y;
    return dx * dx + dy * dy;
}

/* The steps between two cells if diagonal moves are allowed: the length of the longer axis. */
static inline int32_t point_chebyshev_steps(struct point a, struct point b)
{
    return int_max(int_abs(a.x - b.x), int_abs(a.y - b.y));
}

static inline int32_t point_manhattan_steps(struct point a, struct point b)
{
    return int_abs(a.x - b.x) + int_abs(a.y - b.y);
}

/* The nearest cell to `part` / `whole` of the way from `from` to `to`, and on beyond it. */
static inline struct point point_along(struct point from, struct point to, int32_t part,
                                       int32_t whole)
{
    return (struct point){from.x + int_divide_nearest((to.x - from.x) * part, whole),
                          from.y + int_divide_nearest((to.y - from.y) * part, whole)};
}

static inline int32_t direction_opposite(int32_t direction)
{
    return direction ^ 2;
}

#endif
