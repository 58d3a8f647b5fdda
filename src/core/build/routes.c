#include "core/build/routes.h"

#include "base/memory.h"
#include "path/field.h"

int32_t routes_shortest_steps(const struct board *board)
{
    int32_t shortest = INT32_MAX;
    for (int32_t i = 0; i < board->route_count; i++) {
        shortest = int_min(shortest, board->routes[i].length_steps);
    }
    return shortest;
}

int32_t routes_mean_steps(const struct board *board)
{
    int64_t sum = 0;
    for (int32_t i = 0; i < board->route_count; i++) {
        sum += board->routes[i].length_steps;
    }
    return (int32_t)(sum / int_max(1, board->route_count));
}

int32_t routes_rewarded_forks(const struct board *board, int32_t spawn_count)
{
    return board->ruleset.ground == GROUND_ROAD
               ? int_clamp(spawn_count - 1, 0, board->content->rules.roads.max_forks)
               : 0;
}

static int32_t bonus_pct(const struct route_bonus *bonus, int32_t extra_steps)
{
    int32_t pct = int_saturate((int64_t)bonus->pct * extra_steps / bonus->per_steps);
    return 100 + int_clamp(pct, 0, bonus->max_pct);
}

/* Speed goes by the mean, so that a fork does not count twice. */
static void balance(struct board *board)
{
    const struct road_rules *rules = &board->content->rules.roads;
    int32_t speed_pct =
        bonus_pct(&rules->speed, routes_mean_steps(board) - board->state.first_route_steps);
    int32_t shortest = routes_shortest_steps(board);
    for (int32_t i = 0; i < board->route_count; i++) {
        board->routes[i].speed_pct = speed_pct;
        board->routes[i].hp_pct = bonus_pct(&rules->hp, board->routes[i].length_steps - shortest);
    }
}

void routes_refresh(struct board *board)
{
    board->route_count = 0;
    MEMORY_CLEAR(board->on_route, board->grid.cell_count);
    for (int32_t cell = 0; cell < board->grid.cell_count; cell++) {
        if (board->cells[cell].terrain == TERRAIN_SPAWN) {
            MEMORY_RESERVE(board->routes, board->route_capacity, board->route_count + 1);
            board->routes[board->route_count++] =
                (struct route){grid_point(&board->grid, cell), board->field.steps[cell], 100, 100};
            field_trace_route(&board->field, &board->grid, cell, board->on_route,
                              board->route_count);
        }
    }
    if (board->ruleset.ground == GROUND_ROAD) {
        balance(board);
    }
}
