/*
 * BFS, Dijkstra, A*, greedy best-first, bidirectional Dijkstra and jump point search, as one loop
 * that can be stopped anywhere, and run backwards from an undo log.
 *
 * A *round* is one pass of the loop: it takes a cell from the queue and looks at each neighbour, or
 * it finds that the search is over. A *step* is one such take, look or ending. The searches differ
 * only in the queue's order, in what counts as a neighbour, and in when they stop. No cell is taken
 * twice.
 */
#ifndef REDOUBT_PATH_SEARCH_H
#define REDOUBT_PATH_SEARCH_H

#include <stdbool.h>
#include <stdint.h>

#include "path/cost_map.h"
#include "path/frontier.h"
#include "path/jump.h"
#include "path/search_method.h"

/* As a goal: search until the queue is empty. Only for BFS and Dijkstra. */
#define SEARCH_EVERYWHERE ((struct point){-1, -1})

/* For search_seek(): the whole of a round. */
enum {
    SEARCH_ALL_LOOKS = INT32_MAX,
};

enum search_status {
    SEARCH_RUNNING,
    SEARCH_FOUND,
    SEARCH_EXHAUSTED,
};

/* Only the bidirectional search has a second side. */
enum {
    SIDE_START,
    SIDE_GOAL,
    SIDE_COUNT,
};

enum step_kind {
    STEP_START,
    STEP_TAKE,
    STEP_BLOCKED, /* no neighbour that way, or no jump point */
    STEP_SKIP,    /* the neighbour has been reached, and keeps its route */
    STEP_ADD,
    STEP_IMPROVE,
    STEP_FOUND,
    STEP_EXHAUSTED,
};

struct search_step {
    enum step_kind kind;
    int32_t move;    /* of a look */
    struct point at; /* the cell taken or looked at */
    int64_t g;       /* of the route to it that was tried */
    int64_t old_g;   /* of the route that a skipped or improved neighbour had */
};

/* An entry of the undo log: the values that a round overwrote. */
struct search_change {
    int64_t g;
    int32_t node;
    int32_t parent; /* or a negative mark for another kind of change */
};

/* Zeroed, a search may be started. Its buffers serve one query after another. */
struct search {
    bool rewindable; /* the owner sets this before starting, to allow search_seek() backwards */

    const struct cost_map *map;
    struct search_method method; /* with the heuristic that is in effect */
    struct point start;
    struct point goal;

    enum search_status status;
    int32_t round;    /* rounds begun */
    int32_t looks;    /* made by search_step() in this round */
    int32_t expanded; /* cells taken from the queue */
    int32_t side;     /* whose round it is */
    int32_t current;  /* that side's node taken in this round, or FRONTIER_NONE */
    uint32_t pending; /* the moves from it still to be looked at */
    int32_t landed;   /* the jump points that the first of those has led to so far */
    struct search_step last;

    struct frontier sides[SIDE_COUNT];
    int32_t meeting_key; /* where the best route known ends or joins the sides; 0 for none */
    int64_t meeting_g;
    struct jumps jumps;
    int32_t goal_place;
    struct search_change *changes;
    int32_t change_count;
    int32_t change_capacity;
};

/*
 * The map is borrowed, and must not change until the next start. The method must have no
 * refusal. If either end is blocked or outside, there is no route.
 */
void search_start(struct search *search, const struct cost_map *map,
                  const struct search_method *method, struct point start, struct point goal);
void search_free(struct search *search);

/* Makes one step and describes it in `last`. False if the search was over. */
bool search_step(struct search *search);

/* Goes to the end, far faster than by steps. */
void search_run(struct search *search);

/*
 * Goes forwards or backwards to `looks` looks into a round, or as near as there is. Round 0 is the
 * start. The work is in proportion to the distance.
 */
void search_seek(struct search *search, int32_t round, int32_t looks);

/* Takes back one step. False at the start. */
bool search_step_back(struct search *search);

/* A side's node for a cell, valid until the search moves; NULL if it has not been reached. */
const struct search_node *search_node_at(const struct search *search, int32_t side,
                                         struct point at);

/* The last move from its parent to a node, which must have one. */
int32_t search_entering_move(const struct search *search, int32_t side,
                             const struct search_node *node);

/* The weighted estimate from a cell to the goal. */
int64_t search_estimate(const struct search *search, struct point at);

static inline struct point search_node_point(const struct search_node *node)
{
    return (struct point){node->x, node->y};
}

#endif
