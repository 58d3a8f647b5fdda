/* A board's working space. Nothing in it outlasts a call, except two caches with a flag each. */
#ifndef REDOUBT_CORE_STATE_SCRATCH_H
#define REDOUBT_CORE_STATE_SCRATCH_H

#include "base/pool.h"
#include "path/cut.h"
#include "path/field.h"
#include "path/walk.h"

struct scratch {
    /* For placement checks. */
    struct cuts cuts;
    bool cuts_are_valid;
    uint8_t *needs_goal;
    struct grid trial_grid;
    struct field trial_field;

    /* For the searches of workers and captains. */
    struct grid foot_grid;
    bool foot_grid_is_valid;
    struct walk walk;
    uint8_t *directions; /* one for each cell, which is enough for any route */

    struct handles nearby;  /* the answer to the latest question about an area */
    struct handles trapped; /* who stepped on a trap or thorns in this tick */
    struct handles leaving; /* who died or leaked in this tick */
};

/* The lists start with room for `reserve` enemies. */
struct scratch *scratch_new(const struct grid *grid, int32_t reserve);
void scratch_free(struct scratch *scratch);

#endif
