#include "path/detours.h"

#include <stdlib.h>

#include "base/integer.h"
#include "base/memory.h"
#include "base/random.h"
#include "path/field.h"
#include "support/harness.h"
#include "support/plain_bfs.h"

static struct grid scattered_grid(int width, int height, int blocked_pct, struct random *random)
{
    struct grid grid;
    grid_init(&grid, width, height);
    for (int cell = 0; cell < width * height; cell++) {
        grid.open[grid_index(&grid, (struct point){cell % width, cell / width})] =
            !random_chance(random, blocked_pct);
    }
    return grid;
}

static void require_steps(const int32_t steps[], const struct plain_bfs *plain, int count,
                          int trial)
{
    for (int cell = 0; cell < count; cell++) {
        REQUIRE(steps[cell] == int_max(plain->steps[cell], FIELD_UNREACHED),
                "trial %d, index %d: %d steps, not %d", trial, cell, steps[cell],
                plain->steps[cell]);
    }
}

/* Holds this search to the plain one; or, if it declines, the field that falls back on another. */
static enum detours_outcome require_plain_field(struct grid *grid, struct point goal, int trial)
{
    const int32_t index = grid_index(grid, goal);
    struct field field;
    struct plain_bfs plain;
    grid->open[index] = 1;
    field_init(&field, grid);
    plain_bfs_init(&plain, grid);
    plain_bfs_run(&plain, grid, index);
    const size_t bytes = detours_scratch_bytes(grid);
    void *scratch = memset(memory_new(bytes, 1), 0xa5, bytes);
    const enum detours_outcome outcome =
        detours_fill_steps(field.steps, grid, index, scratch, NULL);
    if (outcome == DETOURS_DECLINED) {
        field_compute(&field, grid, index);
    }
    require_steps(field.steps, &plain, grid->cell_count, trial);
    free(scratch);
    plain_bfs_free(&plain);
    field_free(&field);
    return outcome;
}

/* One place in four is at an end, where the tiles of one side are empty. */
static int draw_place(struct random *random, int length)
{
    return int_clamp(random_between(random, -length / 6, length + length / 6), 0, length - 1);
}

TEST(scattered_walls_have_the_plain_field)
{
    enum {
        TRIALS = 160
    };
    struct random random = {1};
    int filled = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        struct grid grid = scattered_grid(64 + trial, 64 + trial % 23, trial % 40, &random);
        struct point goal = {draw_place(&random, grid.width), 0};
        goal.y = draw_place(&random, grid.height);
        filled += require_plain_field(&grid, goal, trial) == DETOURS_FILLED;
        grid_free(&grid);
    }
    ck_assert_int_gt(filled, TRIALS / 2);
    ck_assert_int_lt(filled, TRIALS);
}

/* The two sides of the wall share tiles, and are up to 300 rounds apart. */
TEST(a_long_wall_needs_more_than_a_byte_of_rounds)
{
    struct random random = {2};
    struct grid grid = scattered_grid(400, 300, 1, &random);
    memset(&grid.open[grid_index(&grid, (struct point){0, 295})], 0, 300);
    ck_assert_int_eq(require_plain_field(&grid, (struct point){0, 0}, 0), DETOURS_FILLED);
    grid_free(&grid);
}

TEST(distances_beyond_16_bits_are_left_to_another_search)
{
    struct random random = {3};
    struct grid grid = scattered_grid(INT16_MAX, 64, 0, &random);
    ck_assert_int_eq(require_plain_field(&grid, (struct point){0, 0}, 0), DETOURS_DECLINED);
    grid_free(&grid);
}

static bool allow_reports(void *context, const char *unit, int64_t done, int64_t total)
{
    int *left = context;
    ck_assert_str_eq(unit, "cells");
    ck_assert_int_le(done, total);
    return --*left >= 0;
}

TEST(a_stopped_field_reports_no_more)
{
    struct random random = {4};
    struct grid grid = scattered_grid(200, 200, 20, &random);
    const int32_t goal = grid_index(&grid, (struct point){100, 100});
    struct field field;
    grid.open[goal] = 1;
    field_init(&field, &grid);
    int left = 3;
    const struct progress progress = {allow_reports, &left};
    ck_assert(!field_compute_reporting(&field, &grid, goal, &progress));
    ck_assert_int_eq(left, -1);
    left = 100; /* fewer than the levels of a search by cells */
    ck_assert(field_compute_reporting(&field, &grid, goal, &progress));
    field_free(&field);
    grid_free(&grid);
}
