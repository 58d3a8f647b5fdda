#include "bot/juggling.h"

#include "core/build/construction.h"

enum {
    ALARM_STEPS = 16,      /* it acts when the leader is this near the base */
    WORTHWHILE_STEPS = 10, /* and can be sent this much farther */
};

/* The cell of the walker nearest the base, or NONE. */
static int32_t leader_cell(const struct board *board)
{
    const int32_t *steps = board->field.steps;
    int32_t best = NONE;

    for (int32_t cell = 0; cell < board->grid.cell_count; cell++) {
        if (board->occupants[cell].count[LAYER_GROUND] > 0 && steps[cell] > 0 &&
            (best == NONE || steps[cell] < steps[best])) {
            best = cell;
        }
    }
    return best;
}

/* The wall between the cells whose distances differ most: selling it makes another exit. */
static const struct building *thinnest_wall(const struct board *board, int32_t leader)
{
    const struct building *best = NULL;
    int32_t best_steps = board->field.steps[leader];

    POOL_FOR_EACH (slot, &board->building_pool) {
        const struct building *wall = &board->buildings[slot];
        for (int32_t way = 0;
             board_kind_of(board, wall)->role == ROLE_WALL && way < DIRECTION_COUNT; way++) {
            int32_t near = board_distance_steps(board, point_step(wall->at, way));
            int32_t far =
                board_distance_steps(board, point_step(wall->at, direction_opposite(way)));
            if (near >= 0 && near < board->field.steps[leader] && far > best_steps) {
                best = wall;
                best_steps = far;
            }
        }
    }
    return best;
}

/* Finds a cell ahead of the leader whose closing, after any `sale`, sends it far back. */
static bool find_gate(const struct juggler *juggler, const struct board *board, int32_t wall,
                      int32_t leader, const struct move *sale, struct point *gate)
{
    struct board *trial = NULL;
    bool found = false;

    for (int32_t cell = leader; !found && board->field.steps[cell] > 1;) {
        cell = grid_step(&board->grid, cell, field_direction(&board->field, &board->grid, cell));
        *gate = grid_point(&board->grid, cell);

        struct move closing = move_build(board, juggler->seat, wall, *gate);
        trial = board_copy(trial, board);
        found = (sale == NULL || command_apply(trial, &sale->command) == REFUSAL_NONE) &&
                command_apply(trial, &closing.command) == REFUSAL_NONE &&
                trial->field.steps[leader] >= board->field.steps[leader] + WORTHWHILE_STEPS;
    }
    board_free(trial);
    return found;
}

/* Plans a swap. True if it begins with the sale in `move`. */
static bool plan_swap(struct juggler *juggler, const struct board *board, int32_t wall,
                      int32_t leader, struct move *move)
{
    const struct building *other_exit = thinnest_wall(board, leader);
    struct point gate;
    bool sells = false;

    juggler->must_close = find_gate(juggler, board, wall, leader, NULL, &gate);
    if (!juggler->must_close && other_exit != NULL) {
        *move = move_make(juggler->seat, COMMAND_SELL, NULL, other_exit->at);
        juggler->must_close = sells = find_gate(juggler, board, wall, leader, move, &gate);
    }
    juggler->gate = juggler->must_close ? gate : juggler->gate;
    return sells;
}

bool juggling_move(struct juggler *juggler, const struct board *board, int32_t wall,
                   struct move *move)
{
    struct purse price = price_of_tier(board, wall, 0);
    int32_t leader = leader_cell(board);

    if (juggler->must_open && leader == NONE) {
        const struct building *gate = board_building_at(board, juggler->gate);
        juggler->must_open = false;
        *move = move_make(juggler->seat, COMMAND_SELL, NULL, juggler->gate);
        return gate != NULL && gate->kind == wall && move_is_legal(board, move);
    }
    if (!juggler->must_close && leader != NONE && board->field.steps[leader] <= ALARM_STEPS &&
        purse_covers(board_purse(board, juggler->seat), &price) &&
        plan_swap(juggler, board, wall, leader, move)) {
        return true;
    }
    if (!juggler->must_close) {
        return false;
    }
    juggler->must_close = false;
    juggler->must_open = true;
    *move = move_build(board, juggler->seat, wall, juggler->gate);
    return move_is_legal(board, move);
}
