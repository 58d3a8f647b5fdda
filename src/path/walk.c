#include "path/walk.h"

#include <stdlib.h>

#include "base/memory.h"

struct walk_cell {
    uint32_t search;
    int32_t steps;
    uint8_t entered_by;
    bool closed;
};

/*
 * With unit steps and the Manhattan heuristic, a step leaves f = g + h as it is or adds 2. So two
 * stacks make the whole priority queue, one for the current f and one for the next. This form of A*
 * is Hadlock's minimum-detour algorithm.
 */
struct open_cells {
    int32_t *stack[2];
    int32_t count[2];
};

void walk_init(struct walk *walk, const struct grid *grid)
{
    *walk = (struct walk){0};
    MEMORY_NEW(walk->cells, grid->cell_count);
    MEMORY_NEW(walk->stacks[0], grid->cell_count);
    MEMORY_NEW(walk->stacks[1], grid->cell_count);
}

void walk_free(struct walk *walk)
{
    free(walk->cells);
    free(walk->stacks[0]);
    free(walk->stacks[1]);
    *walk = (struct walk){0};
}

static void expand(struct walk *walk, const struct grid *grid, int32_t index, struct point to,
                   int32_t max_steps, struct open_cells *open)
{
    const struct point at = grid_point(grid, index);
    const int32_t steps = walk->cells[index].steps + 1;
    const int32_t estimate_here = point_manhattan_steps(at, to);
    const bool is_detour[DIRECTION_COUNT] = {[NORTH] = at.y <= to.y,
                                             [EAST] = at.x >= to.x,
                                             [SOUTH] = at.y >= to.y,
                                             [WEST] = at.x <= to.x};
#pragma GCC unroll 4
    for (int32_t direction = 0; direction < DIRECTION_COUNT; direction++) {
        int32_t next = grid_step(grid, index, direction);
        int32_t estimate = estimate_here + (is_detour[direction] ? 1 : -1);
        struct walk_cell *cell = &walk->cells[next];
        if ((!grid->open[next] && estimate > 0) || steps + estimate > max_steps ||
            (cell->search == walk->search && cell->steps <= steps)) {
            continue;
        }
        *cell = (struct walk_cell){walk->search, steps, (uint8_t)direction, false};
        int32_t which = is_detour[direction];
        open->stack[which][open->count[which]++] = next;
    }
}

static int32_t read_route(const struct walk *walk, const struct grid *grid, int32_t end,
                          uint8_t directions[])
{
    int32_t length = walk->cells[end].steps;
    for (int32_t step = length - 1; step >= 0; step--) {
        directions[step] = walk->cells[end].entered_by;
        end = grid_step(grid, end, direction_opposite(directions[step]));
    }
    return length;
}

int32_t walk_find(struct walk *walk, const struct grid *grid, struct point from, struct point to,
                  int32_t max_steps, uint8_t directions[])
{
    if (++walk->search == 0) {
        MEMORY_CLEAR(walk->cells, grid->cell_count);
        walk->search = 1;
    }
    struct open_cells open = {{walk->stacks[0], walk->stacks[1]}, {1, 0}};
    open.stack[0][0] = grid_index(grid, from);
    walk->cells[grid_index(grid, from)] = (struct walk_cell){.search = walk->search};
    const int32_t end = grid_index(grid, to);
    while (open.count[0] + open.count[1] > 0) {
        if (open.count[0] == 0) {
            open = (struct open_cells){{open.stack[1], open.stack[0]}, {open.count[1], 0}};
        }
        int32_t index = open.stack[0][--open.count[0]];
        if (index == end) {
            return read_route(walk, grid, index, directions);
        }
        if (!walk->cells[index].closed) {
            walk->cells[index].closed = true;
            expand(walk, grid, index, to, max_steps, &open);
        }
    }
    return WALK_NONE;
}
