#include "model/block_gain.h"

#include "base/integer.h"
#include "core/drafts/blocks.h"
#include "model/preview.h"

enum {
    TURN_COUNT = 4,
    MAX_CELLS = 2000,
};

/* Only a Block that lies on a route can lengthen it. */
static bool touches_route(const struct board *board, const struct point cells[], int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        if (board_contains(board, cells[i]) &&
            board->on_route[grid_index(&board->grid, cells[i])] != 0) {
            return true;
        }
    }
    return false;
}

static int32_t shortest_steps_with(const struct board *board, struct grid *grid,
                                   struct field *field, const struct point cells[], int32_t count)
{
    grid_copy(grid, &board->grid);
    for (int32_t i = 0; i < count; i++) {
        grid->open[grid_index(grid, cells[i])] = 0;
    }
    field_compute(field, grid, board->base);
    int32_t shortest = INT32_MAX;
    for (int32_t i = 0; i < board->route_count; i++) {
        shortest = int_min(shortest, field->steps[grid_index(grid, board->routes[i].spawn)]);
    }
    return shortest;
}

int32_t block_best_gain(const struct board *board, int32_t block)
{
    const struct block *shape = &board->content->blocks[block];
    int32_t width = board->grid.width;
    int32_t cell_count = width * board->grid.height;
    if (shape->building == NONE || board->content->buildings[shape->building].role == ROLE_TRAP ||
        cell_count > MAX_CELLS) {
        return NONE;
    }
    struct grid grid;
    struct field field;
    grid_init(&grid, width, board->grid.height);
    field_init(&field, &grid);
    int32_t before = route_figures_of(board).shortest_steps;
    int32_t best = before;
    for (int32_t i = 0; i < cell_count * TURN_COUNT; i++) {
        struct point at = {i % width, i % cell_count / width};
        struct point cells[MAX_BLOCK_CELLS];
        block_cells(shape, i / cell_count, at, cells);
        if (touches_route(board, cells, shape->cell_count) &&
            block_check(board, block, i / cell_count, at) == REFUSAL_NONE) {
            best =
                int_max(best, shortest_steps_with(board, &grid, &field, cells, shape->cell_count));
        }
    }
    field_free(&field);
    grid_free(&grid);
    return best - before;
}
