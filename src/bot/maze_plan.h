/*
 * The maze that a bot means to build, found by greedy search.
 *
 * One wall seldom lengthens a route, because there is a way round of the same length. So the unit
 * of planning is a barrier: a straight or slanting line of walls, from one obstacle nearly to the
 * next. Each candidate is rated by a breadth-first search with it in place, 64 in one batch. The
 * one that adds most for each wall is kept and the search repeats, so every prefix is a good maze
 * for its price.
 *
 * On a shared board a plan is made afresh when a friend departs from it. A barrier that has been
 * begun needs the fewest walls, so the search takes it up, and the bots come to have one plan.
 */
#ifndef REDOUBT_BOT_MAZE_PLAN_H
#define REDOUBT_BOT_MAZE_PLAN_H

#include "bot/style.h"
#include "core/state/board.h"
#include "path/field_batch.h"

enum {
    MAX_BARRIER_WALLS = 24,
};

struct barrier {
    int32_t cells[MAX_BARRIER_WALLS];
    int32_t count;
    int64_t gain; /* in the value of the maze */
};

struct planned_wall {
    int32_t cell;
    int32_t gain_steps; /* of its whole barrier */
};

/* Zeroed, it is empty. Arrays by cell are valid after maze_plan_update(). */
struct maze_plan {
    struct planned_wall *walls; /* in the order of building, those that stand included */
    int32_t wall_count;
    int32_t wall_capacity;
    int32_t unbuilt_count;

    struct grid grid;   /* the board's, with every planned wall standing */
    struct field field; /* on that grid */
    int32_t *rank;      /* by cell: from 1 for the planned walls still to build, else 0 */
    uint8_t *reserved;  /* by cell: a route of the finished maze passes here */

    int32_t *step_values; /* by cell: the value of making enemies walk there; set for a search */
    int32_t top_step_value;
    struct field_batch trials; /* allocated at the first search */
    uint8_t *tried;            /* by cell: a bit for each slope of line tried through it */
    int32_t land_count;        /* new ground may open a short cut, which voids the plan */
    int32_t stray_count;       /* in co-op: walls outside the plan, and buildings on its routes */
    enum route_habit habit;
    int32_t next_search_wave; /* after a search that found no barrier to add */
};

void maze_plan_free(struct maze_plan *plan);

/* Fits the plan to the board, and extends it. */
void maze_plan_update(struct maze_plan *plan, const struct board *board, enum route_habit habit);

/*
 * The value of the maze on the plan's grid: a route's is the sum of its steps' values, and this is
 * halfway between the mean route and the worst. NONE if a spawn is cut off. Updates `field`.
 */
int64_t maze_plan_measure(struct maze_plan *plan, const struct board *board);

/* The barrier of up to so many walls that adds most for each, on the plan's grid. */
struct barrier maze_plan_best_barrier(struct maze_plan *plan, const struct board *board,
                                      int32_t max_walls);

/* The next cell towards the base, by the plan's field. */
int32_t maze_plan_next_cell(const struct maze_plan *plan, int32_t cell);

/* The cheapest wall that the seat can build, or NONE. */
int32_t maze_plan_wall_kind(const struct board *board, int32_t seat);

#endif
