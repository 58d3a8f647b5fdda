#include "path/field.h"

#include "base/macros.h"
#include "base/random.h"
#include "path/cost_map.h"
#include "support/harness.h"
#include "support/rule_oracle.h"

enum {
    MAX_SIDE = 24,
};

static void require_textbook_field(struct field *field, struct grid *grid, const bool open[],
                                   struct point goal, int trial)
{
    const int count = grid->width * grid->height;
    for (int cell = 0; cell < count; cell++) {
        grid->open[grid_index(grid, (struct point){cell % grid->width, cell / grid->width})] =
            open[cell];
    }
    int expected[MAX_SIDE * MAX_SIDE];
    oracle_distances(open, grid->width, grid->height, goal, expected);
    field_compute(field, grid, grid_index(grid, goal));
    for (int cell = 0; cell < count; cell++) {
        int index = grid_index(grid, (struct point){cell % grid->width, cell / grid->width});
        REQUIRE(field->steps[index] == expected[cell], "trial %d, cell %d: %d steps, not %d", trial,
                cell, field->steps[index], expected[cell]);
    }
}

static const struct point tiny_sizes[] = {{1, 1}, {2, 1}, {1, 9}, {9, 1}, {4, 3}, {3, 4}, {2, 6}};

TEST_EACH(every_tiny_grid_has_the_textbook_field, COUNT_OF(tiny_sizes))
{
    struct grid grid;
    struct field field;
    grid_init(&grid, tiny_sizes[row].x, tiny_sizes[row].y);
    field_init(&field, &grid);
    const int count = grid.width * grid.height;
    for (int pattern = 1; pattern < 1 << count; pattern++) {
        bool open[MAX_SIDE];
        for (int cell = 0; cell < count; cell++) {
            open[cell] = pattern >> cell & 1;
        }
        for (int goal = 0; goal < count; goal++) {
            if (open[goal]) {
                require_textbook_field(&field, &grid, open,
                                       (struct point){goal % grid.width, goal / grid.width},
                                       pattern);
            }
        }
    }
    field_free(&field);
    grid_free(&grid);
}

/* Straight runs that cross and touch, which is where following a corridor could go wrong. */
TEST(tangled_corridors_have_the_textbook_field)
{
    struct random random = {1};
    struct grid grid;
    struct field field;
    grid_init(&grid, MAX_SIDE, MAX_SIDE);
    field_init(&field, &grid);
    for (int trial = 0; trial < 2000; trial++) {
        bool open[MAX_SIDE * MAX_SIDE] = {false};
        struct point at = {MAX_SIDE / 2, MAX_SIDE / 2};
        for (int runs = trial % 30; runs >= 0; runs--) {
            int direction = random_below(&random, DIRECTION_COUNT);
            for (int steps = random_between(&random, 1, 12); steps > 0; steps--) {
                struct point next = point_step(at, direction);
                at = grid_contains(&grid, next) ? next : at;
                open[at.y * MAX_SIDE + at.x] = true;
            }
        }
        require_textbook_field(&field, &grid, open, at, trial);
    }
    field_free(&field);
    grid_free(&grid);
}

/* A reciprocal that is too small fails at the start of a row, and one too large at its end. */
TEST(an_index_gives_its_point_at_both_ends_of_each_row_of_the_largest_grids)
{
    static const int32_t widths[] = {1, 254, 256, 4093, 4094, 4095, COST_MAP_MAX_SIDE};
    for (int i = 0; i < COUNT_OF(widths); i++) {
        struct grid grid;
        grid_init(&grid, widths[i], COST_MAP_MAX_SIDE);
        for (int32_t y = -1; y <= grid.height; y++) {
            struct point first = grid_point(&grid, (y + 1) * grid.stride);
            struct point last = grid_point(&grid, (y + 2) * grid.stride - 1);
            REQUIRE(first.x == -1 && first.y == y && last.x == grid.width && last.y == y,
                    "row %d of width %d", y, grid.width);
        }
        grid_free(&grid);
    }
}
