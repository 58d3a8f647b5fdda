#include "solve/route_search.h"

#include <assert.h>
#include <stdlib.h>

#include "base/memory.h"
#include "core/build/placement.h"

void route_search_init(struct route_search *search, const struct board *board, int32_t max_walls)
{
    const struct grid *grid = &board->grid;
    *search = (struct route_search){
        .base = board->base, .spawn_count = board->route_count, .best_steps = NONE};
    grid_init(&search->grid, grid->width, grid->height);
    grid_copy(&search->grid, grid);
    field_init(&search->field, grid);
    MEMORY_NEW(search->spawns, board->route_count);
    for (int32_t i = 0; i < board->route_count; i++) {
        search->spawns[i] = grid_index(grid, board->routes[i].spawn);
    }
    int32_t site_count = 0;
    MEMORY_NEW(search->is_site, grid->cell_count);
    for (int32_t cell = 0; cell < grid->cell_count; cell++) {
        search->is_site[cell] =
            board->field.steps[cell] != FIELD_UNREACHED &&
            placement_check(board, grid_point(grid, cell), ROLE_WALL) == REFUSAL_NONE;
        site_count += search->is_site[cell];
    }
    search->max_walls = int_min(max_walls, site_count);
    MEMORY_NEW(search->walls, search->max_walls);
    MEMORY_NEW(search->best_walls, search->max_walls);
    route_search_measure(search);
}

void route_search_free(struct route_search *search)
{
    grid_free(&search->grid);
    field_free(&search->field);
    free(search->spawns);
    free(search->is_site);
    free(search->walls);
    free(search->best_walls);
    *search = (struct route_search){0};
}

void route_search_add_wall(struct route_search *search, int32_t cell)
{
    assert(search->wall_count < search->max_walls && search->grid.open[cell]);
    search->grid.open[cell] = 0;
    search->walls[search->wall_count++] = cell;
}

void route_search_remove_wall(struct route_search *search, int32_t index)
{
    search->grid.open[search->walls[index]] = 1;
    search->walls[index] = search->walls[--search->wall_count];
}

/* FIELD_UNREACHED is below every distance, so a spawn that is cut off counts as the nearest. */
static int32_t nearest_spawn(const struct route_search *search)
{
    int32_t nearest = search->spawns[0];
    for (int32_t i = 1; i < search->spawn_count; i++) {
        if (search->field.steps[search->spawns[i]] < search->field.steps[nearest]) {
            nearest = search->spawns[i];
        }
    }
    return nearest;
}

static void keep_as_best(struct route_search *search, int32_t steps)
{
    MEMORY_COPY(search->best_walls, search->walls, search->wall_count);
    search->best_wall_count = search->wall_count;
    search->best_steps = steps;
}

int32_t route_search_measure(struct route_search *search)
{
    field_compute(&search->field, &search->grid, search->base);
    int32_t steps = search->field.steps[nearest_spawn(search)];
    if (steps == FIELD_UNREACHED) {
        return NONE;
    }
    if (steps > search->best_steps) {
        keep_as_best(search, steps);
    }
    return steps;
}

int32_t route_search_trace(const struct route_search *search, int32_t sites[])
{
    int32_t count = 0;
    for (int32_t cell = nearest_spawn(search); cell != search->base;) {
        if (search->is_site[cell]) {
            sites[count++] = cell;
        }
        cell = grid_step(&search->grid, cell, field_direction(&search->field, &search->grid, cell));
    }
    return count;
}

void route_search_trim_best(struct route_search *search)
{
    assert(search->wall_count == 0);
    for (int32_t i = 0; i < search->best_wall_count; i++) {
        route_search_add_wall(search, search->best_walls[i]);
    }
    for (int32_t i = search->wall_count - 1; i >= 0; i--) {
        int32_t cell = search->walls[i];
        route_search_remove_wall(search, i);
        if (route_search_measure(search) < search->best_steps) {
            route_search_add_wall(search, cell);
        }
    }
    keep_as_best(search, search->best_steps);
    while (search->wall_count > 0) {
        route_search_remove_wall(search, 0);
    }
}
