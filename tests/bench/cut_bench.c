/* Every cell that may be built on, by the low-link pass against one BFS a cell. */
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "path/cut.h"
#include "support/bench_timer.h"
#include "support/grid_samples.h"
#include "support/rule_oracle.h"

enum {
    SIDE = 64,
    SAMPLE_COUNT = 4,
    TURNS = 3,
    TARGET = 1000,
};

/* The one spawn is as far from the base as can be. */
struct trial {
    struct grid_sample sample;
    struct cuts cuts;
    uint8_t *needs_goal;
    bool forbidden[SIDE * SIDE];
};

static void run_pass(void *context)
{
    for (struct trial *trial = context; trial < (struct trial *)context + SAMPLE_COUNT; trial++) {
        const struct grid *grid = &trial->sample.grid;
        cuts_compute(&trial->cuts, grid, grid_index(grid, trial->sample.goal), trial->needs_goal);
    }
}

static void try_each_cell(void *context)
{
    static int steps[SIDE * SIDE];
    for (struct trial *trial = context; trial < (struct trial *)context + SAMPLE_COUNT; trial++) {
        struct grid_sample *sample = &trial->sample;
        int spawn = sample->farthest.y * SIDE + sample->farthest.x;
        for (int cell = 0; cell < SIDE * SIDE; cell++) {
            if (sample->open[cell] && cell != spawn) {
                sample->open[cell] = false;
                oracle_distances(sample->open, SIDE, SIDE, sample->goal, steps);
                sample->open[cell] = true;
                trial->forbidden[cell] = steps[spawn] < 0 || steps[cell] == 0;
            }
        }
    }
}

static void measure(enum sample_kind kind)
{
    struct trial *trials;
    MEMORY_NEW(trials, SAMPLE_COUNT);
    for (int index = 0; index < SAMPLE_COUNT; index++) {
        struct trial *trial = &trials[index];
        trial->sample = grid_sample_new(kind, SIDE, SIDE, (uint64_t)index);
        cuts_init(&trial->cuts, &trial->sample.grid);
        MEMORY_NEW(trial->needs_goal, trial->sample.grid.cell_count);
        trial->needs_goal[grid_index(&trial->sample.grid, trial->sample.farthest)] = 1;
    }
    struct contender contenders[] = {{"ours", run_pass, trials, 0},
                                     {"a BFS each", try_each_cell, trials, 0}};
    bench_hold(contenders, COUNT_OF(contenders), TURNS);
    for (struct trial *trial = trials; trial < trials + SAMPLE_COUNT; trial++) {
        for (int cell = 0; cell < SIDE * SIDE; cell++) {
            int index = grid_index(&trial->sample.grid, (struct point){cell % SIDE, cell / SIDE});
            bench_require(trial->forbidden[cell] == (trial->cuts.forbidden[index] != 0),
                          contenders[1].name);
        }
        free(trial->needs_goal);
        cuts_free(&trial->cuts);
        grid_sample_free(&trial->sample);
    }
    char work[64];
    text_format(work, sizeof work, "cells to build on, %s", sample_kind_names[kind]);
    bench_report(work, contenders[1].name, contenders[1].ns / contenders[0].ns, TARGET);
    free(trials);
}

int main(void)
{
    for (int kind = 0; kind < SAMPLE_KIND_COUNT; kind++) {
        measure((enum sample_kind)kind);
    }
    return 0;
}
