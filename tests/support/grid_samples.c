#include "support/grid_samples.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/random.h"
#include "support/rule_oracle.h"

const char *const sample_kind_names[SAMPLE_KIND_COUNT] = {"open", "random", "serpentine"};

/* How many cells reach the goal. Notes the farthest. */
static int survey(struct grid_sample *sample)
{
    int width = sample->grid.width;
    int count = width * sample->grid.height;
    int *steps;
    MEMORY_NEW(steps, count);
    oracle_distances(sample->open, width, sample->grid.height, sample->goal, steps);
    int reached = 0;
    int farthest = 0;
    for (int cell = 0; cell < count; cell++) {
        reached += steps[cell] >= 0;
        farthest = steps[cell] > steps[farthest] ? cell : farthest;
    }
    sample->farthest = (struct point){farthest % width, farthest / width};
    free(steps);
    return reached;
}

struct grid_sample grid_sample_from_map(const struct map *map, uint64_t seed)
{
    struct grid_sample sample;
    int count = map->width * map->height;
    int open_count = 0;
    grid_init(&sample.grid, map->width, map->height);
    MEMORY_NEW(sample.open, count);
    for (int cell = 0; cell < count; cell++) {
        struct point at = {cell % map->width, cell / map->width};
        sample.open[cell] = map_letter_is_walkable(map->letters[cell]);
        sample.grid.open[grid_index(&sample.grid, at)] = sample.open[cell];
        open_count += sample.open[cell];
    }
    struct random random = random_stream(seed, 1);
    bool is_fixed = map_find(map, MAP_BASE, &sample.goal);
    for (int tries = 0; tries < 1000; tries++) {
        int cell =
            is_fixed ? sample.goal.y * map->width + sample.goal.x : random_below(&random, count);
        if (sample.open[cell]) {
            sample.goal = (struct point){cell % map->width, cell / map->width};
            if (2 * survey(&sample) >= open_count) {
                break;
            }
        }
    }
    return sample;
}

struct grid_sample grid_sample_new(enum sample_kind kind, int width, int height, uint64_t seed)
{
    struct map map = map_new(width, height, MAP_GROUND);
    struct random random = random_stream(seed, 0);
    for (int cell = 0; cell < width * height; cell++) {
        int x = cell % width;
        int gap = x % 4 == 1 ? height - 1 : 0;
        bool blocked = kind == SAMPLE_RANDOM
                           ? random_chance(&random, 25)
                           : kind == SAMPLE_SERPENTINE && x % 2 == 1 && cell / width != gap;
        map.letters[cell] = blocked ? MAP_ROCK : MAP_GROUND;
    }
    /* As in a game, a winding route ends at the base. */
    map.letters[0] = (char)(kind == SAMPLE_SERPENTINE ? MAP_BASE : map.letters[0]);
    struct grid_sample sample = grid_sample_from_map(&map, seed);
    map_free(&map);
    return sample;
}

void grid_sample_free(struct grid_sample *sample)
{
    grid_free(&sample->grid);
    free(sample->open);
}
