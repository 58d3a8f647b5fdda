#include "bot/expert/step_values.h"

#include "base/integer.h"
#include "base/memory.h"
#include "core/combat/weapon.h"
#include "core/state/occupancy.h"

enum {
    MAX_STEP_VALUE = 1 << 24,

    /* A tower's gold is spread over the road in its range, or over this much if there is less. */
    MIN_COVERED_CELLS = 8,

    /* Towers that are yet to be built: their gold, how near the others, and their road in range. */
    FUTURE_GOLD = 2400,
    FUTURE_TENTHS = 50,
    FUTURE_CELLS = 14,

    /* A step anywhere is worth this many thousandths of all the gold. */
    PLAIN_STEP_SHARE = 2,
};

static void add_value(struct maze_plan *plan, int32_t cell, int64_t value)
{
    plan->step_values[cell] =
        int_min(int_saturate(plan->step_values[cell] + value), MAX_STEP_VALUE);
}

/* Counts the cells of road that a tower reaches, and adds `value` to every cell that it reaches. */
static int32_t cover(struct maze_plan *plan, const struct board *board,
                     const struct building *tower, int64_t value)
{
    const struct weapon *weapon = &tower->tower.weapon;
    struct bounds bounds = occupancy_bounds(board, tower->at, weapon->range_tenths);
    int32_t count = 0;

    for (struct point at = bounds.first; weapon->hits_ground && at.y <= bounds.last.y; at.y++) {
        for (at.x = bounds.first.x; at.x <= bounds.last.x; at.x++) {
            int32_t cell = grid_index(&board->grid, at);
            if ((value > 0 || board->on_route[cell]) &&
                weapon_reaches(board, weapon, tower->at, at)) {
                count += board->on_route[cell] != 0;
                add_value(plan, cell, value);
            }
        }
    }
    return count;
}

/* Spreads gold round a centre, falling with the square of the distance. */
static void add_future(struct maze_plan *plan, const struct board *board, struct point centre,
                       int64_t gold)
{
    struct bounds bounds = occupancy_bounds(board, centre, FUTURE_TENTHS);
    int64_t edge = FUTURE_TENTHS * FUTURE_TENTHS;

    for (struct point at = bounds.first; at.y <= bounds.last.y; at.y++) {
        for (at.x = bounds.first.x; at.x <= bounds.last.x; at.x++) {
            int64_t inside =
                edge - point_distance_squared(centre, at) * TENTHS_PER_CELL * TENTHS_PER_CELL;
            if (inside > 0 && weapon_sees(board, centre, at)) {
                add_value(plan, grid_index(&board->grid, at),
                          gold * STEP_GOLD_VALUE * inside / (edge * FUTURE_CELLS));
            }
        }
    }
}

void step_values_rate(struct maze_plan *plan, const struct board *board, struct point centre)
{
    int64_t total_gold = 0;

    MEMORY_CLEAR(plan->step_values, board->grid.cell_count);
    for (int32_t i = 0; i < board->towers.count; i++) {
        total_gold += board->buildings[board->towers.items[i].slot].paid.amounts[GOLD];
    }
    for (int32_t i = 0; total_gold > 0 && i < board->towers.count; i++) {
        const struct building *tower = &board->buildings[board->towers.items[i].slot];
        int64_t gold = tower->paid.amounts[GOLD];
        cover(plan, board, tower,
              gold * STEP_GOLD_VALUE / int_max(cover(plan, board, tower, 0), MIN_COVERED_CELLS));
        add_future(plan, board, tower->at, FUTURE_GOLD * gold / total_gold);
    }
    if (total_gold == 0) {
        add_future(plan, board, centre, FUTURE_GOLD);
    }
    plan->top_step_value = 0;
    for (int32_t cell = 0; cell < board->grid.cell_count; cell++) {
        add_value(plan, cell,
                  (total_gold + FUTURE_GOLD) * STEP_GOLD_VALUE * PLAIN_STEP_SHARE / 1000);
        plan->top_step_value = int_max(plan->top_step_value, plan->step_values[cell]);
    }
}
