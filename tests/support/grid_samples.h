/* Sets of grids to time searches on, each in the forms that the contenders take. */
#ifndef REDOUBT_TESTS_GRID_SAMPLES_H
#define REDOUBT_TESTS_GRID_SAMPLES_H

#include "core/map.h"
#include "path/grid.h"

enum sample_kind {
    SAMPLE_OPEN,
    SAMPLE_RANDOM, /* a quarter blocked */
    SAMPLE_SERPENTINE,
    SAMPLE_KIND_COUNT,
};

extern const char *const sample_kind_names[SAMPLE_KIND_COUNT];

struct grid_sample {
    struct grid grid;
    bool *open; /* row by row, with no border */
    struct point goal;
    struct point farthest; /* from the goal */
};

/* The goal is drawn from the seed, and at least half of the open cells reach it. */
struct grid_sample grid_sample_from_map(const struct map *map, uint64_t seed);
struct grid_sample grid_sample_new(enum sample_kind kind, int width, int height, uint64_t seed);
void grid_sample_free(struct grid_sample *sample);

#endif
