/* Every cell that may be built on, by the low-link pass against a plain BFS for each cell. */
#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "path/cut.h"
#include "support/bench_timer.h"
#include "support/grid_samples.h"
#include "support/plain_bfs.h"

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
    struct plain_bfs bfs;
    uint8_t *by_each_cell; /* what the two baselines forbid */
    uint8_t *by_route;
    int32_t route[SIDE * SIDE];
};

static void run_pass(void *context)
{
    for (struct trial *trial = context; trial < (struct trial *)context + SAMPLE_COUNT; trial++) {
        const struct grid *grid = &trial->sample.grid;
        cuts_compute(&trial->cuts, grid, grid_index(grid, trial->sample.goal), trial->needs_goal);
    }
}

static bool cuts_off_spawn(struct trial *trial, int32_t cell)
{
    struct grid *grid = &trial->sample.grid;
    grid->open[cell] = 0;
    plain_bfs_run(&trial->bfs, grid, grid_index(grid, trial->sample.goal));
    grid->open[cell] = 1;
    return trial->bfs.steps[grid_index(grid, trial->sample.farthest)] < 0;
}

static void try_each_cell(void *context)
{
    for (struct trial *trial = context; trial < (struct trial *)context + SAMPLE_COUNT; trial++) {
        const struct grid *grid = &trial->sample.grid;
        for (int32_t cell = 0; cell < grid->cell_count; cell++) {
            trial->by_each_cell[cell] =
                grid->open[cell] && !trial->needs_goal[cell] && cuts_off_spawn(trial, cell);
        }
    }
}

/* A cell that every route needs is on any one of them, so only those are tried. */
static void try_one_route(void *context)
{
    for (struct trial *trial = context; trial < (struct trial *)context + SAMPLE_COUNT; trial++) {
        const struct grid *grid = &trial->sample.grid;
        const int32_t *steps = trial->bfs.steps;
        plain_bfs_run(&trial->bfs, grid, grid_index(grid, trial->sample.goal));
        int32_t length = 0;
        for (int32_t cell = grid_index(grid, trial->sample.farthest); steps[cell] > 0;) {
            int32_t direction = NORTH;
            while (steps[grid_step(grid, cell, direction)] != steps[cell] - 1) {
                direction++;
            }
            cell = grid_step(grid, cell, direction);
            trial->route[length++] = cell;
        }
        MEMORY_CLEAR(trial->by_route, grid->cell_count);
        for (int32_t step = 0; step < length; step++) {
            trial->by_route[trial->route[step]] = cuts_off_spawn(trial, trial->route[step]);
        }
    }
}

static void start_trial(struct trial *trial, enum sample_kind kind, uint64_t seed)
{
    trial->sample = grid_sample_new(kind, SIDE, SIDE, seed);
    const struct grid *grid = &trial->sample.grid;
    cuts_init(&trial->cuts, grid);
    plain_bfs_init(&trial->bfs, grid);
    MEMORY_NEW(trial->needs_goal, grid->cell_count);
    MEMORY_NEW(trial->by_each_cell, grid->cell_count);
    MEMORY_NEW(trial->by_route, grid->cell_count);
    trial->needs_goal[grid_index(grid, trial->sample.farthest)] = 1;
}

static void finish_trial(struct trial *trial)
{
    const size_t count = (size_t)trial->sample.grid.cell_count;
    bench_require(memcmp(trial->by_each_cell, trial->cuts.forbidden, count) == 0 &&
                      memcmp(trial->by_route, trial->cuts.forbidden, count) == 0,
                  "the plain BFS");
    free(trial->needs_goal);
    free(trial->by_each_cell);
    free(trial->by_route);
    plain_bfs_free(&trial->bfs);
    cuts_free(&trial->cuts);
    grid_sample_free(&trial->sample);
}

static void measure(enum sample_kind kind)
{
    struct trial *trials;
    MEMORY_NEW(trials, SAMPLE_COUNT);
    for (int index = 0; index < SAMPLE_COUNT; index++) {
        start_trial(&trials[index], kind, (uint64_t)index);
    }
    struct contender contenders[] = {{"ours", run_pass, trials, 0},
                                     {"a BFS each", try_each_cell, trials, 0},
                                     {"one route", try_one_route, trials, 0}};
    bench_hold(contenders, COUNT_OF(contenders), TURNS);
    for (int index = 0; index < SAMPLE_COUNT; index++) {
        finish_trial(&trials[index]);
    }
    char work[64];
    text_format(work, sizeof work, "cells to build on, %s", sample_kind_names[kind]);
    bench_report(work, contenders[1].name, contenders[1].ns / contenders[0].ns, TARGET);
    text_format(work, sizeof work, "cells to build on, %s / %s", sample_kind_names[kind],
                contenders[2].name);
    bench_figure(work, contenders[2].ns / contenders[0].ns, "x");
    free(trials);
}

int main(void)
{
    for (int kind = 0; kind < SAMPLE_KIND_COUNT; kind++) {
        measure((enum sample_kind)kind);
    }
    return 0;
}
