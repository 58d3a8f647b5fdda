/*
 * A board's working space, which is never copied. What outlasts a call is a cache of something that
 * follows from the layout. It is filled when first needed, and has a flag that says so.
 */
#ifndef REDOUBT_CORE_STATE_SCRATCH_H
#define REDOUBT_CORE_STATE_SCRATCH_H

#include "base/pool.h"
#include "core/content/content.h"
#include "core/state/wheel.h"
#include "path/cut.h"
#include "path/field.h"
#include "path/walk.h"

enum {
    /* How many regions the longest range can touch, across and in all. */
    MAX_COVERED_COLUMNS = (2 * MAX_RANGE_TENTHS / TENTHS_PER_CELL - 1) / REGION_CELLS + 2,
    MAX_COVERED_REGIONS = MAX_COVERED_COLUMNS * MAX_COVERED_COLUMNS,
};

/* All that decides which cells a weapon reaches, besides the rock. */
struct reach {
    struct point from;
    int32_t range_tenths;
    int32_t min_range_tenths;
    int32_t lobs;
};

struct covered_region {
    int32_t region;
    uint64_t cells; /* a bitboard */
};

/* The cells that a tower reaches. */
struct coverage {
    struct reach reach;
    int32_t count;
    struct covered_region regions[MAX_COVERED_REGIONS];
};

struct nearby_node {
    int32_t cell;
    int32_t steps;
};

/* The nodes that a camp's worker can walk to, as a part of the list `nodes`. */
struct camp_nodes {
    int32_t first; /* or NONE until they are looked for */
    int32_t count;
};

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
    int32_t *queue;      /* with room for every cell; targeting borrows it */

    /* By a camp's place in the board's `camps`. */
    struct camp_nodes *camps;
    int32_t camp_capacity;
    bool camps_are_valid;
    uint8_t *can_enter; /* by cell: it is open to workers, or a node */
    struct nearby_node *nodes;
    int32_t node_count;
    int32_t node_capacity;

    /* By a tower's `index`. */
    struct coverage *coverages;
    int32_t coverage_capacity;
    bool coverages_are_valid;
    struct wheel tower_turns; /* when each next has something to do */

    /* Bitboards, by region. */
    uint64_t *rock;    /* as it was for the coverages */
    uint64_t *watched; /* a cloaked enemy here is seen */
    bool watched_is_valid;

    struct handles nearby;  /* the answer to the latest question about an area */
    struct handles trapped; /* who stepped on a trap or thorns in this tick */
    struct handles leaving; /* who died or leaked in this tick */

    int32_t *crossed; /* the slots of those who come to the edge of their cell in this tick */
    int32_t crossed_capacity;

    /* For sorting the enemies' slots: room for that many of their records. */
    void *spare;
    int32_t spare_capacity;
};

/* The lists start with room for `reserve` enemies. */
struct scratch *scratch_new(const struct grid *grid, int32_t region_count, int32_t reserve);
void scratch_free(struct scratch *scratch);

/* Marks every cache as stale. */
void scratch_forget_layout(struct scratch *scratch);

#endif
