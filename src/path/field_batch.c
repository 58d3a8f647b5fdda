#include "path/field_batch.h"

#include <assert.h>
#include <stddef.h>
#include <stdlib.h>

#include "base/memory.h"

void field_batch_init(struct field_batch *batch, const struct grid *grid)
{
    *batch = (struct field_batch){.stride = grid->stride, .cell_count = grid->cell_count};
    MEMORY_NEW(batch->unvisited, grid->cell_count);
    MEMORY_NEW(batch->arriving, grid->cell_count);
    MEMORY_NEW(batch->queue, grid->cell_count);
    for (int32_t phase = 0; phase < FIELD_BATCH_PHASES; phase++) {
        MEMORY_NEW(batch->reached[phase], grid->cell_count);
    }
}

void field_batch_free(struct field_batch *batch)
{
    free(batch->unvisited);
    free(batch->arriving);
    free(batch->queue);
    for (int32_t phase = 0; phase < FIELD_BATCH_PHASES; phase++) {
        free(batch->reached[phase]);
    }
    *batch = (struct field_batch){0};
}

void field_batch_begin(struct field_batch *batch, const struct grid *grid, int32_t count)
{
    assert(count > 0 && count <= FIELD_BATCH_VARIANTS);
    uint64_t all = UINT64_MAX >> (FIELD_BATCH_VARIANTS - count);

    for (int32_t index = 0; index < grid->cell_count; index++) {
        batch->unvisited[index] = grid->open[index] ? all : 0;
    }
    for (int32_t phase = 0; phase < FIELD_BATCH_PHASES; phase++) {
        MEMORY_CLEAR(batch->reached[phase], grid->cell_count);
    }
}

/*
 * Takes some variants on to a cell, and queues it if they are the first to arrive at this distance.
 * The entry is written in any case, since a branch here would often be mispredicted.
 */
static inline int32_t *arrive(struct field_batch batch, ptrdiff_t index, uint64_t variants,
                              int32_t *tail)
{
    uint64_t fresh = variants & batch.unvisited[index];
    uint64_t earlier = batch.arriving[index];

    batch.unvisited[index] ^= fresh;
    batch.arriving[index] = earlier | fresh;
    *tail = (int32_t)index;
    return tail + ((earlier == 0) & (fresh != 0));
}

void field_batch_compute(struct field_batch *batch, int32_t goal)
{
    /* A copy, which the compiler need not read again after each store. */
    const struct field_batch arrays = *batch;
    const ptrdiff_t stride = arrays.stride;

    /*
     * The cells at one distance have one colour of a chessboard, in every variant. So they fit in
     * half of the queue, and `arriving` can hold two distances at once.
     */
    int32_t *level = arrays.queue;
    int32_t *next_level = arrays.queue + arrays.cell_count / 2;
    int32_t *level_end = arrive(arrays, goal, UINT64_MAX, level);

    batch->goal = goal;
    for (uint32_t distance = 0; level < level_end; distance++) {
        uint64_t *reached = batch->reached[distance % FIELD_BATCH_PHASES];
        int32_t *tail = next_level;
        for (const int32_t *entry = level; entry < level_end; entry++) {
            ptrdiff_t index = *entry;
            uint64_t variants = arrays.arriving[index];
            arrays.arriving[index] = 0;
            reached[index] |= variants;
            tail = arrive(arrays, index - stride, variants, tail);
            tail = arrive(arrays, index - 1, variants, tail);
            tail = arrive(arrays, index + 1, variants, tail);
            tail = arrive(arrays, index + stride, variants, tail);
        }
        int32_t *finished = level;
        level = next_level;
        level_end = tail;
        next_level = finished;
    }
}

int64_t field_batch_sum_route(const struct field_batch *batch, int32_t variant, int32_t start,
                              const int32_t values[])
{
    const uint64_t bit = UINT64_C(1) << variant;
    const ptrdiff_t stride = batch->stride;
    uint32_t phase = 0;
    int64_t sum = 0;

    while (phase < FIELD_BATCH_PHASES && (batch->reached[phase][start] & bit) == 0) {
        phase++;
    }
    if (phase == FIELD_BATCH_PHASES) {
        return -1;
    }
    for (ptrdiff_t index = start; index != batch->goal;) {
        phase = (phase - 1) % FIELD_BATCH_PHASES;
        const uint64_t *nearer = &batch->reached[phase][index];
        sum += values[index];
        index += nearer[-stride] & bit  ? -stride
                 : nearer[1] & bit      ? 1
                 : nearer[stride] & bit ? stride
                                        : -1;
    }
    return sum;
}
