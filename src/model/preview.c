#include "model/preview.h"

#include <string.h>

#include "base/integer.h"
#include "core/drafts/blocks.h"
#include "core/economy/payments.h"

enum {
    TURN_COUNT = 4,
    MAX_SEARCHED_CELLS = 2000, /* on a larger board, block_best_gain() would be too slow */
};

void preview_free(struct preview *preview)
{
    if (preview->board != NULL) {
        board_free(preview->board);
    }
    *preview = (struct preview){0};
}

void preview_prepare(struct preview *preview, const struct board *board, const struct plan *plan)
{
    preview->plan = *plan;
    preview->board = board_copy(preview->board, board);
    preview->layout_revision = board->layout_revision;
}

void preview_compute(struct preview *preview)
{
    struct board *board = preview->board;
    bool was_sealed = board->state.sealed;
    preview->before = route_figures_of(board);
    preview->accepted = 0;
    preview->price = (struct purse){0};
    for (int32_t i = 0; i < preview->plan.count; i++) {
        const struct command *command = &preview->plan.commands[i];
        struct purse price = command_price(board, command);
        preview->refusals[i] = command_apply(board, command);
        if (preview->refusals[i] == REFUSAL_NONE) {
            preview->accepted++;
            purse_add(&preview->price, &price);
        } else if (preview->refusals[i] == REFUSAL_TOO_POOR && preview->plan.count == 1) {
            payments_refund(board, command->seat, &price);
            command_apply(board, command);
        }
    }
    preview->after = route_figures_of(board);
    preview->seals = board->state.sealed && !was_sealed;
}

bool plan_equal(const struct plan *a, const struct plan *b)
{
    bool equal = a->count == b->count;
    for (int32_t i = 0; equal && i < a->count; i++) {
        const struct command *one = &a->commands[i];
        const struct command *other = &b->commands[i];
        equal = one->kind == other->kind && point_equal(one->at, other->at) &&
                one->turn == other->turn && strcmp(one->what, other->what) == 0;
    }
    return equal;
}

struct route_figures route_figures_of(const struct board *board)
{
    struct route_figures figures = {.count = board->route_count, .speed_pct = 100, .hp_pct = 100};
    for (int32_t i = 0; i < board->route_count; i++) {
        const struct route *route = &board->routes[i];
        figures.shortest_steps =
            i == 0 ? route->length_steps : int_min(figures.shortest_steps, route->length_steps);
        figures.longest_steps = int_max(figures.longest_steps, route->length_steps);
        figures.speed_pct = route->speed_pct;
        figures.hp_pct = int_max(figures.hp_pct, route->hp_pct);
    }
    return figures;
}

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
        cell_count > MAX_SEARCHED_CELLS) {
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
