#include "path/frontier.h"

#include <stdlib.h>

#include "base/memory.h"

enum {
    CLEAR_ALL_RATIO = 4, /* memset clears this many cells in the time of one scattered store */
};

void frontier_reset(struct frontier *frontier, int32_t cell_count)
{
    if (frontier->cell_count != cell_count) {
        frontier_free(frontier);
        MEMORY_NEW(frontier->labels, cell_count);
        MEMORY_NEW(frontier->nodes, cell_count);
        frontier->cell_count = cell_count;
    } else if (frontier->node_count > cell_count / CLEAR_ALL_RATIO) {
        MEMORY_CLEAR(frontier->labels, cell_count);
    } else {
#pragma GCC unroll 4
        for (int32_t node = FRONTIER_FIRST; node < frontier->node_count; node++) {
            frontier->labels[frontier_key(frontier, node)] = 0;
        }
    }
    rank_queue_reset(&frontier->queue, cell_count, frontier->node_count);
    frontier->node_count = FRONTIER_FIRST;
}

void frontier_free(struct frontier *frontier)
{
    free(frontier->labels);
    free(frontier->nodes);
    rank_queue_free(&frontier->queue);
    *frontier = (struct frontier){0};
}
