#include "core/state/scratch.h"

#include <stdlib.h>

#include "base/memory.h"

struct scratch *scratch_new(const struct grid *grid, int32_t region_count, int32_t reserve)
{
    struct scratch *scratch;
    MEMORY_NEW(scratch, 1);
    cuts_init(&scratch->cuts, grid);
    MEMORY_NEW(scratch->needs_goal, grid->cell_count);
    grid_init(&scratch->trial_grid, grid->width, grid->height);
    field_init(&scratch->trial_field, grid);
    grid_init(&scratch->foot_grid, grid->width, grid->height);
    walk_init(&scratch->walk, grid);
    MEMORY_NEW(scratch->directions, grid->cell_count);
    MEMORY_NEW(scratch->can_enter, grid->cell_count);
    MEMORY_NEW(scratch->queue, grid->cell_count);
    MEMORY_NEW(scratch->rock, region_count);
    MEMORY_NEW(scratch->watched, region_count);
    MEMORY_RESERVE(scratch->nearby.items, scratch->nearby.capacity, reserve);
    MEMORY_RESERVE(scratch->trapped.items, scratch->trapped.capacity, reserve);
    MEMORY_RESERVE(scratch->leaving.items, scratch->leaving.capacity, reserve);
    return scratch;
}

void scratch_free(struct scratch *scratch)
{
    cuts_free(&scratch->cuts);
    free(scratch->needs_goal);
    grid_free(&scratch->trial_grid);
    field_free(&scratch->trial_field);
    grid_free(&scratch->foot_grid);
    walk_free(&scratch->walk);
    free(scratch->directions);
    free(scratch->can_enter);
    free(scratch->queue);
    free(scratch->camps);
    free(scratch->nodes);
    free(scratch->coverages);
    wheel_free(&scratch->tower_turns);
    free(scratch->rock);
    free(scratch->watched);
    free(scratch->nearby.items);
    free(scratch->trapped.items);
    free(scratch->leaving.items);
    free(scratch->crossed);
    free(scratch->spare);
    free(scratch);
}

void scratch_forget_layout(struct scratch *scratch)
{
    scratch->cuts_are_valid = false;
    scratch->foot_grid_is_valid = false;
    scratch->camps_are_valid = false;
    scratch->coverages_are_valid = false;
    scratch->tower_turns.tick = 0;
    scratch->watched_is_valid = false;
}
