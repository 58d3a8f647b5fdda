/*
 * A label-correcting search whose nodes are open rectangles.
 *
 * Neighbouring rows that are alike form a band, and each run of open cells in a band is a
 * rectangle, which can touch only those of the bands above and below. Inside a rectangle the
 * distance between two cells is the Manhattan distance. So a route that enters at one cell gives
 * every other a distance at once, in vector loops, and its best way into a neighbouring rectangle
 * is by that rectangle's nearest cell. If that cell has as short a route already, so have all the
 * others, and the route ends there.
 */
#include "path/rectangles.h"

#include "base/integer.h"
#include "base/memory.h"

/* Finding rectangles stops once they would cost more than another search of the rows so far. */
enum {
    CELLS_PER_RECTANGLE = 288, /* that search does as many cells in the time */
    CELLS_PER_ROW = 16,        /* and this many more for each of the rectangle's rows */
    ALLOWANCE_DIVISOR = 8,     /* the first rows may overspend by this part of the grid */
};

/* Many routes into large rectangles take quadratic time, so the search has limits as well. */
enum {
    MOST_FILLS = 3,           /* cells filled, for each cell of the grid */
    FILLS_PER_NEIGHBOUR = 16, /* what trying a neighbour counts as */
    CELLS_PER_ENTRY = 32,
};

/* Bounds are inclusive, and count the grid's border as row and column 0. */
struct rectangle {
    int32_t left;
    int32_t right;
    int32_t top;
    int32_t bottom;
};

/* Where a route comes into a rectangle, and its length so far. */
struct way_in {
    int32_t rectangle;
    struct point at;
    int32_t steps;
};

struct rectangle_search {
    const struct grid *grid;
    int32_t *steps;
    struct rectangle *rectangles; /* by top, then by left */
    int32_t rectangle_count;
    struct way_in *entries; /* a queue */
    int32_t entry_count;
    int64_t fills_left;
};

/* False if there are too many. */
static bool find_rectangles(struct rectangle_search *search)
{
    const struct grid *grid = search->grid;
    const size_t width = (size_t)grid->width;
    int32_t credit = grid->cell_count / ALLOWANCE_DIVISOR;
    for (int32_t top = 1, bottom = 1; top <= grid->height; top = ++bottom) {
        const uint8_t *row = &grid->open[top * grid->stride];
        while (bottom < grid->height &&
               memcmp(row + 1, &grid->open[(bottom + 1) * grid->stride + 1], width) == 0) {
            bottom++;
        }
        credit += (bottom - top + 1) * grid->stride;
        const uint8_t *row_end = row + grid->stride;
        for (const uint8_t *run = row; (run = memchr(run, 1, (size_t)(row_end - run))) != NULL;) {
            credit -= CELLS_PER_RECTANGLE + CELLS_PER_ROW * (bottom - top + 1);
            if (credit < 0) {
                return false;
            }
            const uint8_t *wall = memchr(run, 0, (size_t)(row_end - run));
            search->rectangles[search->rectangle_count++] =
                (struct rectangle){(int32_t)(run - row), (int32_t)(wall - row) - 1, top, bottom};
            run = wall;
        }
    }
    return true;
}

/* By binary search: the first rectangle that holds the cell, or comes after it. */
static int32_t first_rectangle_from(const struct rectangle_search *search, struct point at)
{
    int32_t low = 0;
    for (int32_t high = search->rectangle_count; low < high;) {
        int32_t middle = (low + high) / 2;
        const struct rectangle *rectangle = &search->rectangles[middle];
        if (rectangle->bottom < at.y || (rectangle->top <= at.y && rectangle->right < at.x)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Fills a rectangle that no route had reached. Each row is the entry's, plus the rows between. */
static void fill(int32_t steps[], ptrdiff_t stride, struct rectangle area, struct way_in entry)
{
    const int32_t width = area.right - area.left + 1;
    int32_t *entry_row = &steps[entry.at.y * stride + area.left];
    for (int32_t x = 0; x < width; x++) {
        entry_row[x] = entry.steps + int_abs(area.left + x - entry.at.x);
    }
    for (int32_t y = area.top; y <= area.bottom; y++) {
        int32_t *row = &steps[y * stride + area.left];
        const int32_t rows_between = int_abs(y - entry.at.y);
#pragma GCC unroll 4
        for (int32_t x = 0; x < width; x++) {
            row[x] = entry_row[x] + rows_between;
        }
    }
}

/* The same for one that is filled already: each cell keeps the shorter of its two routes. */
static void lower(int32_t steps[], ptrdiff_t stride, struct rectangle area, struct way_in entry)
{
    for (int32_t y = area.top; y <= area.bottom; y++) {
        int32_t *row = &steps[y * stride];
        const int32_t to_row = entry.steps + int_abs(y - entry.at.y);
        for (int32_t x = area.left; x <= area.right; x++) {
            row[x] = int_min(row[x], to_row + int_abs(x - entry.at.x));
        }
    }
}

/* Takes the route on into a rectangle, if it is the shortest yet. False if it is time to give up.
 */
static bool enter(struct rectangle_search *search, struct way_in from, int32_t rectangle)
{
    const struct grid *grid = search->grid;
    const struct rectangle area = search->rectangles[rectangle];
    const struct point at = {int_clamp(from.at.x, area.left, area.right),
                             int_clamp(from.at.y, area.top, area.bottom)};
    const struct way_in entry = {rectangle, at, from.steps + point_manhattan_steps(from.at, at)};
    const int32_t known = search->steps[at.y * grid->stride + at.x];
    search->fills_left -= FILLS_PER_NEIGHBOUR;
    if (known < 0 || entry.steps < known) {
        if (search->entry_count == grid->cell_count / CELLS_PER_ENTRY) {
            return false;
        }
        search->entries[search->entry_count++] = entry;
        search->fills_left -= (area.right - area.left + 1) * (area.bottom - area.top + 1);
        if (known < 0) {
            fill(search->steps, grid->stride, area, entry);
        } else {
            lower(search->steps, grid->stride, area, entry);
        }
    }
    return search->fills_left >= 0;
}

/* Enters each rectangle that touches the entry's in row `y`, the one above it or the one below. */
static bool enter_neighbours(struct rectangle_search *search, struct way_in from, int32_t y)
{
    const struct rectangle area = search->rectangles[from.rectangle];
    for (int32_t next = first_rectangle_from(search, (struct point){area.left, y});
         next < search->rectangle_count && search->rectangles[next].top <= y &&
         search->rectangles[next].left <= area.right;
         next++) {
        if (!enter(search, from, next)) {
            return false;
        }
    }
    return true;
}

/* Whether another entry of the rectangle has proved at least as good for all of its cells. */
static bool is_superseded(const struct rectangle_search *search, struct way_in entry)
{
    /* Unsigned, so that a wall is as far as can be. */
    const uint32_t *cell =
        (const uint32_t *)&search->steps[entry.at.y * search->grid->stride + entry.at.x];
    const uint32_t steps = (uint32_t)entry.steps;
    return cell[-1] < steps || cell[0] < steps || cell[1] < steps;
}

bool rectangles_fill_steps(int32_t steps[], const struct grid *grid, int32_t goal, void *scratch)
{
    struct rectangle *rectangles = scratch;
    struct rectangle_search search = {
        .grid = grid,
        .steps = steps,
        .rectangles = rectangles,
        .fills_left = (int64_t)MOST_FILLS * grid->cell_count,
    };
    if (!find_rectangles(&search)) {
        return false;
    }
    search.entries = (struct way_in *)&rectangles[search.rectangle_count];
    memset(steps, -1, (size_t)grid->cell_count * sizeof *steps);
    const struct way_in start = {.at = {goal % grid->stride, goal / grid->stride}};
    bool goes_on = enter(&search, start, first_rectangle_from(&search, start.at));
    for (int32_t next = 0; goes_on && next < search.entry_count; next++) {
        const struct way_in from = search.entries[next];
        if (!is_superseded(&search, from)) {
            goes_on = enter_neighbours(&search, from, rectangles[from.rectangle].top - 1) &&
                      enter_neighbours(&search, from, rectangles[from.rectangle].bottom + 1);
        }
    }
    return goes_on;
}
