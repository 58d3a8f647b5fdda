#include "path/rectangles.h"

#include "base/integer.h"
#include "base/random.h"
#include "path/field.h"
#include "support/harness.h"
#include "support/plain_bfs.h"

static void set_box(struct grid *grid, struct point first, struct point last, uint8_t open)
{
    for (int y = first.y; y <= int_min(last.y, grid->height - 1); y++) {
        for (int x = first.x; x <= int_min(last.x, grid->width - 1); x++) {
            grid->open[grid_index(grid, (struct point){x, y})] = open;
        }
    }
}

static struct grid open_grid(int width, int height)
{
    struct grid grid;
    grid_init(&grid, width, height);
    set_box(&grid, (struct point){0, 0}, (struct point){width, height}, 1);
    return grid;
}

/* Holds the field to the plain one, whichever search fills it. Returns whether rectangles do. */
static bool require_plain_field(const struct grid *grid, struct point goal, int trial)
{
    struct field field;
    struct plain_bfs plain;
    field_init(&field, grid);
    plain_bfs_init(&plain, grid);
    plain_bfs_run(&plain, grid, grid_index(grid, goal));
    field_compute(&field, grid, grid_index(grid, goal));
    for (int cell = 0; cell < grid->cell_count; cell++) {
        REQUIRE(field.steps[cell] == int_max(plain.steps[cell], FIELD_UNREACHED),
                "trial %d, index %d: %d steps, not %d", trial, cell, field.steps[cell],
                plain.steps[cell]);
    }
    bool is_taken = rectangles_fill_steps(field.steps, grid, grid_index(grid, goal), field.queue);
    plain_bfs_free(&plain);
    field_free(&field);
    return is_taken;
}

/* Dots, boxes, and walls long enough to cross and to shut parts off. */
TEST(scattered_walls_have_the_plain_field)
{
    enum {
        TRIALS = 240
    };
    static const int longest[] = {0, 6, 130};
    struct random random = {1};
    int taken = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        struct grid grid =
            open_grid(random_between(&random, 100, 220), random_between(&random, 1, 130));
        struct point at = {0, 0};
        for (int walls = trial % 16; walls >= 0; walls--) {
            at.x = random_below(&random, grid.width);
            at.y = random_below(&random, grid.height);
            struct point last = at;
            last.x += random_between(&random, 0, longest[random_below(&random, 3)]);
            last.y += random_between(&random, 0, longest[random_below(&random, 3)]);
            set_box(&grid, at, last, walls == 0); /* the last is cleared, for the goal */
        }
        taken += require_plain_field(&grid, at, trial);
        grid_free(&grid);
    }
    ck_assert_int_gt(taken, TRIALS / 2);
    ck_assert_int_lt(taken, TRIALS);
}

/* Each door lets a shorter route into the hall than the one before it. */
TEST(a_hall_filled_again_and_again_is_left_to_the_search_by_cells)
{
    for (int doors = 2; doors <= 20; doors += 18) {
        struct grid grid = open_grid(210, 210);
        set_box(&grid, (struct point){0, 1}, (struct point){209, 1}, 0);
        for (int door = 0; door < doors; door++) {
            grid.open[grid_index(&grid, (struct point){10 * door, 1})] = 1;
        }
        ck_assert(require_plain_field(&grid, (struct point){209, 0}, doors) == (doors == 2));
        grid_free(&grid);
    }
}
