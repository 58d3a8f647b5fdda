/* Which search to run, how it estimates distance, and what it can promise. */
#ifndef REDOUBT_PATH_SEARCH_METHOD_H
#define REDOUBT_PATH_SEARCH_METHOD_H

#include <stdbool.h>
#include <stdint.h>

#include "base/integer.h"
#include "path/cost_map.h"

/* Lengths are integers. 3363 / 2378 is the square root of 2 to seven places. */
enum {
    SEARCH_STRAIGHT = 2378,
    SEARCH_DIAGONAL = 3363,
};

/* The heuristic's weight is in thousandths. */
enum {
    SEARCH_WEIGHT_ONE = 1000,
    SEARCH_MAX_WEIGHT = 100 * SEARCH_WEIGHT_ONE,
};

enum search_algorithm {
    SEARCH_BFS,
    SEARCH_DIJKSTRA,
    SEARCH_ASTAR,
    SEARCH_GREEDY,
    SEARCH_BIDIRECTIONAL, /* Dijkstra from both ends in turn */
    SEARCH_JPS,
};

enum heuristic {
    HEURISTIC_AUTO, /* the closest that never overestimates: Manhattan or octile */
    HEURISTIC_MANHATTAN,
    HEURISTIC_OCTILE,
    HEURISTIC_EUCLIDEAN,
    HEURISTIC_CHEBYSHEV,
    HEURISTIC_ZERO,
};

enum {
    SEARCH_ALGORITHM_COUNT = SEARCH_JPS + 1,
    HEURISTIC_COUNT = HEURISTIC_ZERO + 1,
};

extern const char *const search_algorithm_names[SEARCH_ALGORITHM_COUNT];
extern const char *const heuristic_names[HEURISTIC_COUNT];

struct search_method {
    enum search_algorithm algorithm;
    enum heuristic heuristic;
    int32_t weight; /* 0 to SEARCH_MAX_WEIGHT */
    bool diagonals;
};

/* Four moves, with the automatic heuristic at weight 1. */
struct search_method search_method_plain(enum search_algorithm algorithm);

/* Whether it uses a heuristic. */
bool search_method_is_guided(const struct search_method *method);

/* The heuristic in effect: never HEURISTIC_AUTO, and zero for a search that takes none. */
enum heuristic search_method_heuristic(const struct search_method *method);

/* Why the method cannot run on this map, as a sentence; NULL if it can. */
const char *search_method_refusal(const struct search_method *method, const struct cost_map *map);

/* Why its route may not be the shortest, as a sentence; NULL if it always is. */
const char *search_method_caveat(const struct search_method *method, const struct cost_map *map);

/* Which cell leaves the queue next, in a few words. */
const char *search_method_order(const struct search_method *method);

static inline int32_t move_length(int32_t move)
{
    return move_is_diagonal(move) ? SEARCH_DIAGONAL : SEARCH_STRAIGHT;
}

static inline int64_t search_method_weigh(const struct search_method *method, int32_t estimate)
{
    int32_t weight = method->weight;
    return weight == SEARCH_WEIGHT_ONE ? estimate : (int64_t)estimate * weight / SEARCH_WEIGHT_ONE;
}

/* The unweighted estimate between two cells. */
static inline int32_t heuristic_estimate(enum heuristic heuristic, struct point a, struct point b)
{
    int32_t dx = int_abs(a.x - b.x);
    int32_t dy = int_abs(a.y - b.y);
    switch (heuristic) {
    case HEURISTIC_MANHATTAN:
        return (dx + dy) * SEARCH_STRAIGHT;
    case HEURISTIC_OCTILE:
        return int_max(dx, dy) * SEARCH_STRAIGHT +
               int_min(dx, dy) * (SEARCH_DIAGONAL - SEARCH_STRAIGHT);
    case HEURISTIC_EUCLIDEAN:
        return (int32_t)int_sqrt((uint64_t)point_distance_squared(a, b) * SEARCH_STRAIGHT *
                                 SEARCH_STRAIGHT);
    case HEURISTIC_CHEBYSHEV:
        return int_max(dx, dy) * SEARCH_STRAIGHT;
    default:
        return 0;
    }
}

#endif
