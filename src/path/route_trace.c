#include "path/route_trace.h"

#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"

int32_t trace_route(const struct field *field, const struct grid *grid, int32_t start,
                    int32_t marks[], int32_t mark)
{
    int32_t count = 0;
    for (int32_t at = start; marks[at] == 0 && field->steps[at] != FIELD_UNREACHED; count++) {
        marks[at] = mark;
        if (field->steps[at] > 0) {
            at = grid_step(grid, at, field_direction(field, grid, at));
        }
    }
    return count;
}

struct start {
    int32_t steps;
    int32_t index;
};

static int compare_farthest_first(const void *left, const void *right)
{
    const struct start *a = left;
    const struct start *b = right;
    return a->steps != b->steps ? int_compare(b->steps, a->steps) : int_compare(a->index, b->index);
}

int32_t trace_crowd(const struct field *field, const struct grid *grid, const int32_t starts[],
                    int32_t start_count, int32_t marks[])
{
    struct start *sorted;
    MEMORY_NEW(sorted, start_count);
    for (int32_t i = 0; i < start_count; i++) {
        sorted[i] = (struct start){field->steps[starts[i]], starts[i]};
    }
    qsort(sorted, (size_t)start_count, sizeof *sorted, compare_farthest_first);
    MEMORY_CLEAR(marks, grid->cell_count);
    int32_t traces = 0;
    for (int32_t i = 0; i < start_count; i++) {
        traces += trace_route(field, grid, sorted[i].index, marks, traces + 1) > 0;
    }
    free(sorted);
    return traces;
}
