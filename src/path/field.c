#include "path/field.h"

#include <assert.h>
#include <stdlib.h>

#include "base/memory.h"

void field_init(struct field *field, const struct grid *grid)
{
    MEMORY_NEW(field->steps, grid->cell_count);
    /* The border never joins the queue, which leaves room for the write past its tail. */
    MEMORY_NEW(field->queue, grid->cell_count);
    MEMORY_NEW(field->unvisited, grid->cell_count);
}

void field_free(struct field *field)
{
    free(field->steps);
    free(field->queue);
    free(field->unvisited);
    *field = (struct field){0};
}

/*
 * Queues a cell if it is new. It is always written and the tail moves or not, because on a real
 * map a branch here would be a coin toss.
 */
static inline int32_t *visit(int32_t *tail, uint8_t *unvisited, int32_t index)
{
    *tail = index;
    tail += unvisited[index];
    unvisited[index] = 0;
    return tail;
}

void field_compute(struct field *field, const struct grid *grid, int32_t goal)
{
    int32_t *steps = field->steps;
    uint8_t *unvisited = field->unvisited;
    int32_t stride = grid->stride;
    memset(steps, FIELD_UNREACHED, (size_t)grid->cell_count * sizeof *steps);
    MEMORY_COPY(unvisited, grid->open, grid->cell_count);

    int32_t *head = field->queue;
    int32_t *tail = visit(head, unvisited, goal);
    for (int32_t distance = 0; head < tail; distance++) {
        for (const int32_t *ring_end = tail; head < ring_end; head++) {
            int32_t index = *head;
            steps[index] = distance;
            tail = visit(tail, unvisited, index - stride);
            tail = visit(tail, unvisited, index + 1);
            tail = visit(tail, unvisited, index + stride);
            tail = visit(tail, unvisited, index - 1);
        }
    }
}

int32_t field_direction(const struct field *field, const struct grid *grid, int32_t index)
{
    int32_t nearer = field->steps[index] - 1;
    assert(nearer >= 0);
    int32_t direction = NORTH;
    while (direction < WEST && field->steps[grid_step(grid, index, direction)] != nearer) {
        direction++;
    }
    return direction;
}
