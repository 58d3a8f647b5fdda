#include "path/trace.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/pool.h"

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

static void sort_farthest_first(const struct field *field, int32_t starts[], int32_t count)
{
    struct handle *ranked;
    MEMORY_NEW(ranked, count);
    for (int32_t i = 0; i < count; i++) {
        ranked[i] = (struct handle){.slot = starts[i], .id = -field->steps[starts[i]]};
    }
    handles_sort(ranked, count);
    for (int32_t i = 0; i < count; i++) {
        starts[i] = ranked[i].slot;
    }
    free(ranked);
}

int32_t trace_crowd(const struct field *field, const struct grid *grid, int32_t starts[],
                    int32_t start_count, int32_t marks[])
{
    MEMORY_CLEAR(marks, grid->cell_count);
    sort_farthest_first(field, starts, start_count);
    int32_t traces = 0;
    for (int32_t i = 0; i < start_count; i++) {
        traces += trace_route(field, grid, starts[i], marks, traces + 1) > 0;
    }
    return traces;
}
