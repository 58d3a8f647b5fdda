/*
 * The distance field (or flow field): one breadth-first search from the goal gives every cell its
 * distance, and every walker then follows it downhill.
 */
#ifndef REDOUBT_PATH_FIELD_H
#define REDOUBT_PATH_FIELD_H

#include "base/progress.h"
#include "path/grid.h"

enum {
    FIELD_UNREACHED = -1,
};

/* Serves any grid of the size that it was made for. */
struct field {
    int32_t *steps; /* by grid index: to the goal, or FIELD_UNREACHED */
    int32_t *queue; /* also the scratch memory of the other searches */
    uint8_t *unvisited;
    /* For each set of a cell's neighbours: their offsets, packed to the front. */
    int32_t (*neighbour_offsets)[DIRECTION_COUNT];
};

void field_init(struct field *field, const struct grid *grid);
void field_free(struct field *field);

/* Allocates nothing. `goal` is the index of an open cell. */
void field_compute(struct field *field, const struct grid *grid, int32_t goal);

/* The same for a grid of any size. False if it was stopped. */
bool field_compute_reporting(struct field *field, const struct grid *grid, int32_t goal,
                             const struct progress *progress);

/*
 * The way to go from a reached cell that is not the goal: the first of north, east, south and
 * west that is a step nearer. Ties are settled here, so any search may fill the field.
 */
int32_t field_direction(const struct field *field, const struct grid *grid, int32_t index);

/*
 * Marks the route from `start` with `mark` (not 0) as far as the goal or a marked cell, and
 * returns how many cells that was: 0 if `start` is marked already or has no route.
 */
int32_t field_trace_route(const struct field *field, const struct grid *grid, int32_t start,
                          int32_t marks[], int32_t mark);

/*
 * Marks the routes of all `starts` in few traces. Part of a shortest route is itself shortest, so
 * they are traced farthest first, and each trace stops where it meets an earlier one. `marks`, by
 * grid index, gets 0 off the routes and on them the number of the trace, from 1. Returns how many
 * traces were needed.
 */
int32_t field_trace_crowd(const struct field *field, const struct grid *grid,
                          const int32_t starts[], int32_t start_count, int32_t marks[]);

#endif
