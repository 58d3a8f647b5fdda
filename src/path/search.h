/*
 * The tuned searches: BFS, Dijkstra, A*, greedy best-first, bidirectional Dijkstra and jump point
 * search. The first five are one loop, and differ only in the queue's order and in when they stop.
 * The last has a loop of its own, with jumps for moves. No cell is taken twice.
 *
 * They take the same cells in the same order as the searches of path/teaching, which are the ones
 * to read first, and tell nobody of their steps.
 */
#ifndef REDOUBT_PATH_SEARCH_H
#define REDOUBT_PATH_SEARCH_H

#include <stdbool.h>
#include <stdint.h>

#include "path/frontier.h"
#include "path/jump_cache.h"
#include "path/search_route.h"

/* What jump point search adds to a node. */
struct jump_node {
    int32_t parent;
    uint32_t onward; /* the link to its jumps */
};

/* Zeroed, a search may be started. Its buffers serve one query after another. */
struct search {
    struct search_problem problem; /* with the method resolved */
    enum search_status status;
    int32_t expanded; /* cells taken from the queue */

    struct frontier sides[SIDE_COUNT];
    int32_t meeting_key; /* where the best route known ends or joins the sides; 0 for none */
    int64_t meeting_g;
    int32_t goal_key;

    /* For jump point search. Any other finds a node's parent by its move. */
    struct jump_cache cache;
    struct jump_node *jump_nodes;
};

/* The method must be tuned and have no refusal. The map must not change until the next start. */
void search_start(struct search *search, const struct search_problem *problem);
void search_free(struct search *search);

/* Goes on until the search is over, or has taken this many cells in all. */
void search_run(struct search *search, int32_t expanded);

/* The cell that a key of its frontiers stands for. */
struct point search_point(const struct search *search, int32_t key);

/* Replaces `route`, reusing its memory. It is left empty unless the search has found the goal. */
void search_read_route(const struct search *search, struct search_route *route);

#endif
