/*
 * Tarjan's low-link pass for articulation points (cut vertices): the cells whose removal
 * disconnects the grid.
 *
 * A depth-first search from the goal numbers the cells in the order in which it reaches them. A
 * cell's low link is the lowest number among the cells of its subtree and their neighbours. If a
 * child's low link is not below its parent's number, no edge leads from the child's subtree past
 * the parent, so every route from that subtree to the goal goes through the parent.
 *
 * The game forbids closing such a cell only if that subtree holds a cell that needs the goal. A
 * subtree just finished has all the numbers from its root's on, so it does if the last such cell to
 * be numbered is among them. The textbook's special case for the root is not needed, as the goal is
 * always forbidden. The stack is explicit because a maze can make the search as deep as the grid
 * has cells.
 */
#include "path/cut.h"

#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"

enum {
    MOVES_PER_REPORT = 4096,
    NO_CELL = 0, /* a corner of the border */
};

/*
 * Until the search leaves a cell, `low` holds its number, or one of these. They are above every
 * number, so one load of a neighbour serves both for the low link and for the way on.
 */
enum {
    UNVISITED = INT32_MAX,
    WALL = UNVISITED - 1,
};

/* A cell on the depth-first search's current path from the goal. */
struct cut_frame {
    int32_t index;
    int32_t low;
};

void cuts_init(struct cuts *cuts, const struct grid *grid)
{
    MEMORY_NEW(cuts->forbidden, grid->cell_count);
    MEMORY_NEW(cuts->order, grid->cell_count);
    MEMORY_NEW(cuts->low, grid->cell_count);
    MEMORY_NEW(cuts->stack, grid->cell_count);
}

void cuts_free(struct cuts *cuts)
{
    free(cuts->forbidden);
    free(cuts->order);
    free(cuts->low);
    free(cuts->stack);
    *cuts = (struct cuts){0};
}

/* The first of north, east, south and west. */
static inline ptrdiff_t unvisited_neighbour(const int32_t low[], ptrdiff_t stride, ptrdiff_t index)
{
    return low[index - stride] == UNVISITED   ? index - stride
           : low[index + 1] == UNVISITED      ? index + 1
           : low[index + stride] == UNVISITED ? index + stride
           : low[index - 1] == UNVISITED      ? index - 1
                                              : NO_CELL;
}

static inline int32_t least_neighbour(const int32_t low[], ptrdiff_t stride, ptrdiff_t index)
{
    return int_min(int_min(low[index - stride], low[index + stride]),
                   int_min(low[index - 1], low[index + 1]));
}

static inline bool may_go_on(const struct progress *progress, int64_t moves,
                             const struct grid *grid)
{
    return moves % MOVES_PER_REPORT != 0 ||
           progress_report(progress, "cells", moves / 2, grid->cell_count);
}

bool cuts_compute_reporting(struct cuts *cuts, const struct grid *grid, int32_t goal,
                            const uint8_t needs_goal[], const struct progress *progress)
{
    MEMORY_CLEAR(cuts->forbidden, grid->cell_count);
    MEMORY_CLEAR(cuts->order, grid->cell_count);
    const struct cuts arrays = *cuts; /* need not be read again after each store of a byte */
    const ptrdiff_t stride = grid->stride;
    const uint8_t *open = grid->open;
    for (int32_t index = 0, count = grid->cell_count; index < count; index++) {
        arrays.low[index] = WALL + open[index];
    }
    int32_t visited = 1;
    int32_t last_in_need = 0; /* the number of the last cell that needs the goal */
    arrays.forbidden[goal] = 1;
    arrays.order[goal] = arrays.low[goal] = visited;

    /* The current cell is kept out of the stack, so that it can stay in registers. */
    struct cut_frame *top = arrays.stack;
    ptrdiff_t here = goal;
    int32_t low = visited;
    for (int64_t moves = 1; may_go_on(progress, moves, grid); moves++) {
        const ptrdiff_t next = unvisited_neighbour(arrays.low, stride, here);
        if (next != NO_CELL) {
            *top++ = (struct cut_frame){(int32_t)here, low};
            here = next;
            low = least_neighbour(arrays.low, stride, here);
            arrays.order[here] = arrays.low[here] = ++visited;
            last_in_need = needs_goal[here] ? visited : last_in_need;
        } else if (top > arrays.stack) {
            const struct cut_frame parent = *--top;
            if (last_in_need >= arrays.low[here] && low >= arrays.low[parent.index]) {
                arrays.forbidden[parent.index] = 1;
            }
            arrays.low[here] = low;
            here = parent.index;
            low = int_min(low, parent.low);
        } else {
            return true;
        }
    }
    return false;
}

/* Flattened, so that the game's copy has no test for progress. */
__attribute__((flatten)) void cuts_compute(struct cuts *cuts, const struct grid *grid, int32_t goal,
                                           const uint8_t needs_goal[])
{
    cuts_compute_reporting(cuts, grid, goal, needs_goal, NULL);
}
