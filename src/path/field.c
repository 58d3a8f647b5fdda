#include "path/field.h"

#include <assert.h>
#include <stddef.h>
#include <stdlib.h>

#include "base/memory.h"

void field_init(struct field *field, const struct grid *grid)
{
    MEMORY_NEW(field->steps, grid->cell_count);
    /* The border never joins the queue, which leaves room for the writes past its tail. */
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

enum {
    NEIGHBOUR_SETS = 1 << DIRECTION_COUNT,
};

/* For each set of a cell's neighbours: their offsets, packed to the front, and how many they are.
 */
struct fans {
    int32_t offsets[NEIGHBOUR_SETS][DIRECTION_COUNT];
    uint8_t counts[NEIGHBOUR_SETS];
};

static inline void fans_init(struct fans *fans, int32_t stride)
{
    const int32_t offsets[DIRECTION_COUNT] = {-stride, -1, 1, stride};
    *fans = (struct fans){.counts = {0}};
#pragma GCC unroll 16
    for (int32_t set = 0; set < NEIGHBOUR_SETS; set++) {
#pragma GCC unroll 4
        for (int32_t bit = 0; bit < DIRECTION_COUNT; bit++) {
            if (set >> bit & 1) {
                fans->offsets[set][fans->counts[set]++] = offsets[bit];
            }
        }
    }
}

/*
 * Queues a cell's new neighbours. Four entries are always written, as one vector, and the tail
 * moves past those that count: on a real map a branch for each would be a coin toss.
 */
static inline int32_t *fan_out(int32_t *restrict tail, uint8_t *cell, int32_t index,
                               ptrdiff_t stride, const struct fans *restrict fans)
{
    size_t set = cell[-stride] + 2 * (cell[-1] + 2 * (cell[1] + 2 * (size_t)cell[stride]));
    cell[-stride] = cell[-1] = cell[1] = cell[stride] = 0;
    for (int32_t entry = 0; entry < DIRECTION_COUNT; entry++) {
        tail[entry] = index + fans->offsets[set][entry];
    }
    return tail + fans->counts[set];
}

/*
 * Walks on from the only cell of a ring for as long as there is just one way to go, and returns
 * where that ends. A maze is mostly corridors, where going through the queue would make each step
 * wait for the last, and where branches are easy to guess.
 */
static inline ptrdiff_t follow_corridor(int32_t *steps, uint8_t *unvisited, ptrdiff_t stride,
                                        ptrdiff_t index, int32_t *distance)
{
    for (;;) {
        const uint8_t *cell = &unvisited[index];
        if (cell[-stride] + cell[-1] + cell[1] + cell[stride] != 1) {
            return index;
        }
        ptrdiff_t ahead = (cell[stride] - cell[-stride]) * stride + cell[1] - cell[-1];
        ptrdiff_t aside = cell[-1] || cell[1] ? stride : 1;
        do {
            steps[index] = (*distance)++;
            index += ahead;
            unvisited[index] = 0;
        } while (unvisited[index + ahead] > (unvisited[index - aside] | unvisited[index + aside]));
    }
}

void field_compute(struct field *field, const struct grid *grid, int32_t goal)
{
    int32_t *steps = field->steps;
    uint8_t *unvisited = field->unvisited;
    const ptrdiff_t stride = grid->stride;
    struct fans fans;
    fans_init(&fans, grid->stride);
    memset(steps, FIELD_UNREACHED, (size_t)grid->cell_count * sizeof *steps);
    MEMORY_COPY(unvisited, grid->open, grid->cell_count);

    int32_t *head = field->queue;
    int32_t *tail = head + unvisited[goal];
    *head = goal;
    unvisited[goal] = 0;
    for (int32_t distance = 0; head < tail; distance++) {
        if (tail - head == 1) {
            *head = (int32_t)follow_corridor(steps, unvisited, stride, *head, &distance);
        }
        for (const int32_t *ring_end = tail; head < ring_end; head++) {
            int32_t index = *head;
            steps[index] = distance;
            tail = fan_out(tail, &unvisited[index], index, stride, &fans);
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
