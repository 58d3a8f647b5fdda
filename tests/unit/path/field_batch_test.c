#include "path/field_batch.h"

#include "base/macros.h"
#include "base/random.h"
#include "path/field.h"
#include "support/harness.h"

enum {
    MAX_SIDE = 14,
    MAX_CELLS = (MAX_SIDE + 2) * (MAX_SIDE + 2),
    CLOSED_CELLS = 4,
    TRIALS = 6,
};

static const struct point sizes[] = {{1, 1}, {1, 9}, {9, 1}, {3, 4}, {MAX_SIDE, MAX_SIDE}};

static int any_cell(const struct grid *grid, struct random *random)
{
    int x = random_below(random, grid->width);
    return grid_index(grid, (struct point){x, random_below(random, grid->height)});
}

static int64_t plain_sum(const struct field *field, const struct grid *grid, int cell,
                         const int32_t values[])
{
    int64_t sum = field->steps[cell] == FIELD_UNREACHED ? -1 : 0;
    while (field->steps[cell] > 0) {
        sum += values[cell];
        cell = grid_step(grid, cell, field_direction(field, grid, cell));
    }
    return sum;
}

/* With random values, two routes of one length have different sums, so ties are checked too. */
static void check_batch(struct field_batch *batch, const struct grid *grid, int goal, int count,
                        struct random *random)
{
    int closed[FIELD_BATCH_VARIANTS][CLOSED_CELLS];
    int32_t values[MAX_CELLS];
    struct grid variant;
    struct field field;

    for (int cell = 0; cell < grid->cell_count; cell++) {
        values[cell] = random_below(random, INT32_MAX);
    }
    field_batch_begin(batch, grid, count);
    for (int i = 0; i < count * CLOSED_CELLS; i++) {
        int cell = any_cell(grid, random);
        cell = cell != goal ? cell : 0;
        closed[i / CLOSED_CELLS][i % CLOSED_CELLS] = cell;
        field_batch_close(batch, i / CLOSED_CELLS, cell);
    }
    field_batch_compute(batch, goal);
    grid_init(&variant, grid->width, grid->height);
    field_init(&field, grid);
    for (int i = 0; i < count; i++) {
        grid_copy(&variant, grid);
        for (int j = 0; j < CLOSED_CELLS; j++) {
            variant.open[closed[i][j]] = false;
        }
        field_compute(&field, &variant, goal);
        for (int cell = 0; cell < grid->cell_count; cell++) {
            REQUIRE(field_batch_sum_route(batch, i, cell, values) ==
                        plain_sum(&field, &variant, cell, values),
                    "variant %d of %d, from cell %d", i, count, cell);
        }
    }
    field_free(&field);
    grid_free(&variant);
}

TEST_EACH(each_variant_has_the_routes_of_its_own_field, COUNT_OF(sizes))
{
    struct random random = random_stream(1, (uint64_t)row);
    struct field_batch batch;
    struct grid grid;

    grid_init(&grid, sizes[row].x, sizes[row].y);
    field_batch_init(&batch, &grid);
    for (int trial = 0; trial < TRIALS; trial++) {
        for (int i = 0; i < grid.width * grid.height; i++) {
            grid.open[grid_index(&grid, (struct point){i % grid.width, i / grid.width})] =
                !random_chance(&random, 7 * trial);
        }
        int goal = any_cell(&grid, &random);
        grid.open[goal] = true;
        check_batch(&batch, &grid, goal,
                    trial % 2 == 0 ? FIELD_BATCH_VARIANTS : random_between(&random, 1, 9), &random);
    }
    field_batch_free(&batch);
    grid_free(&grid);
}
