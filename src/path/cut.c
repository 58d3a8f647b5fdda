#include "path/cut.h"

#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"

/* A cell on the depth-first search's way down from the goal. */
struct cut_frame {
    int32_t index;
    uint8_t next_direction;
    bool needs_goal; /* it does, or some cell below it */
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

/* A finished subtree that touches nothing earlier than its parent hangs by that parent alone. */
static void climb(struct cuts *cuts, struct cut_frame *parent, const struct cut_frame *child)
{
    int32_t low = cuts->low[child->index];
    if (child->needs_goal && low >= cuts->order[parent->index]) {
        cuts->forbidden[parent->index] = 1;
    }
    cuts->low[parent->index] = int_min(cuts->low[parent->index], low);
    parent->needs_goal |= child->needs_goal;
}

void cuts_compute(struct cuts *cuts, const struct grid *grid, int32_t goal,
                  const uint8_t needs_goal[])
{
    MEMORY_CLEAR(cuts->forbidden, grid->cell_count);
    MEMORY_CLEAR(cuts->order, grid->cell_count);
    int32_t visited = 1;
    cuts->forbidden[goal] = 1;
    cuts->order[goal] = cuts->low[goal] = visited;
    struct cut_frame *top = cuts->stack;
    *top = (struct cut_frame){.index = goal};
    while (top > cuts->stack || top->next_direction < DIRECTION_COUNT) {
        if (top->next_direction == DIRECTION_COUNT) {
            climb(cuts, top - 1, top);
            top--;
            continue;
        }
        int32_t next = grid_step(grid, top->index, top->next_direction++);
        if (cuts->order[next] != 0) {
            cuts->low[top->index] = int_min(cuts->low[top->index], cuts->order[next]);
        } else if (grid->open[next]) {
            cuts->order[next] = cuts->low[next] = ++visited;
            *++top = (struct cut_frame){.index = next, .needs_goal = needs_goal[next] != 0};
        }
    }
}
