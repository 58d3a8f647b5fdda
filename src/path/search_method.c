#include "path/search_method.h"

#include <stddef.h>

const char *const search_algorithm_names[SEARCH_ALGORITHM_COUNT] = {
    "bfs", "dijkstra", "astar", "greedy", "bidirectional", "jps"};

const char *const heuristic_names[HEURISTIC_COUNT] = {"auto",      "manhattan", "octile",
                                                      "euclidean", "chebyshev", "zero"};

struct search_method search_method_plain(enum search_algorithm algorithm)
{
    return (struct search_method){.algorithm = algorithm, .weight = SEARCH_WEIGHT_ONE};
}

bool search_method_is_guided(const struct search_method *method)
{
    return method->algorithm == SEARCH_ASTAR || method->algorithm == SEARCH_GREEDY ||
           method->algorithm == SEARCH_JPS;
}

enum heuristic search_method_heuristic(const struct search_method *method)
{
    if (!search_method_is_guided(method)) {
        return HEURISTIC_ZERO;
    }
    if (method->heuristic != HEURISTIC_AUTO) {
        return method->heuristic;
    }
    return method->diagonals ? HEURISTIC_OCTILE : HEURISTIC_MANHATTAN;
}

const char *search_method_refusal(const struct search_method *method, const struct cost_map *map)
{
    if (method->algorithm == SEARCH_JPS && map->weighted_cells > 0) {
        return "Jump point search skips cells because all cost the same, and this map has "
               "weights: use astar or dijkstra.";
    }
    return NULL;
}

const char *search_method_caveat(const struct search_method *method, const struct cost_map *map)
{
    if (method->algorithm == SEARCH_BFS && map->weighted_cells > 0) {
        return "BFS counts steps and ignores what they cost.";
    }
    if (method->algorithm == SEARCH_BFS && method->diagonals) {
        return "BFS counts a diagonal as one step, but it is 1.41 long.";
    }
    if (method->algorithm == SEARCH_GREEDY) {
        return "Greedy search ignores the way already walked.";
    }
    enum heuristic heuristic = search_method_heuristic(method);
    if (heuristic == HEURISTIC_MANHATTAN && method->diagonals &&
        2 * SEARCH_STRAIGHT * method->weight > SEARCH_DIAGONAL * SEARCH_WEIGHT_ONE) {
        return "Manhattan overestimates: a diagonal is 1.41, not 2.";
    }
    if (heuristic != HEURISTIC_ZERO && method->weight > SEARCH_WEIGHT_ONE) {
        return "A weight over 1 lets the heuristic overestimate.";
    }
    return NULL;
}

const char *search_method_order(const struct search_method *method)
{
    switch (method->algorithm) {
    case SEARCH_BFS:
        return "first in, first out";
    case SEARCH_DIJKSTRA:
    case SEARCH_BIDIRECTIONAL:
        return "least g, then oldest";
    case SEARCH_GREEDY:
        return "least h, then oldest";
    default:
        return "least f, least h, oldest";
    }
}
