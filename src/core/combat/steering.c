#include "core/combat/steering.h"

#include "core/combat/enemy.h"
#include "core/economy/effects.h"
#include "core/state/board.h"
#include "core/state/occupancy.h"
#include "core/state/scratch.h"

enum {
    MAX_SLOW_PCT = 90,
};

/* In units a tick. */
static int32_t speed_of(const struct board *board, int32_t slot)
{
    const struct enemy *enemy = &board->enemies.records[slot];
    if (enemy->flags & (ENEMY_STANDING | ENEMY_LEAVING) ||
        enemy_status_power(board, slot, STATUS_HALT) != NONE) {
        return 0;
    }
    const struct trait *trait = enemy_trait_of(board, slot);
    int32_t slow_pct = int_clamp(enemy_status_power(board, slot, STATUS_SLOW), 0, MAX_SLOW_PCT);
    int32_t speed = enemy_kind_of(board, slot)->speed * UNITS_PER_TICK_PER_SPEED;
    speed = int_percent(speed, trait != NULL ? trait->speed_pct : 100);
    speed = int_percent(speed, board->state.waves.speed_pct);
    speed = effects_scale(speed, board->effect_totals[EFFECT_ENEMY_SPEED]);
    speed = int_percent(speed, 100 + enemy->haste_pct);
    speed = int_percent(speed, 100 - slow_pct);
    /* No more than a cell a tick, so that nobody skips a trap or a tower's range. */
    speed = int_min(speed, CELL_UNITS);
    if (enemy_layer(enemy) == LAYER_AIR) {
        struct point base = grid_point(&board->grid, board->base);
        speed = speed * CELL_UNITS / flight_step_units(board_enemy_origin(board, slot), base);
    }
    return int_max(speed, 1);
}

void steering_refresh(struct board *board, int32_t slot)
{
    board->enemies.speed[slot] = (int16_t)speed_of(board, slot);
}

void steering_refresh_all(struct board *board)
{
    POOL_FOR_EACH (slot, &board->enemies.pool) {
        steering_refresh(board, slot);
    }
}

void steering_enter(struct board *board, int32_t slot, int32_t cell, int32_t came)
{
    struct enemy_position *position = &board->enemies.positions[slot];
    occupancy_move(board, slot, cell);
    if (position->layer == LAYER_GROUND) {
        enemy_position_face(position, came, board->occupants[cell].heading);
    }
}

void steering_relocate(struct board *board, int32_t slot, int32_t cell)
{
    struct point from = board_enemy_at(board, slot);
    steering_enter(board, slot, cell, board->occupants[cell].heading);
    board->enemies.progress[slot] = HALF_CELL_UNITS;
    emit_enemy(board, EVENT_MOVED, slot, NONE, 0)->from = from;
}

/* An enemy between two cells goes on if that still leads nearer the base, and else turns round. */
static void reroute(struct board *board, int32_t slot)
{
    struct enemy_position *position = &board->enemies.positions[slot];
    int16_t *progress = &board->enemies.progress[slot];
    const int32_t *steps = board->field.steps;
    int32_t heading = board->occupants[position->cell].heading;
    if (*progress > HALF_CELL_UNITS) {
        if (steps[grid_step(&board->grid, position->cell, position->heading)] !=
            steps[position->cell] - 1) {
            *progress = (int16_t)(CELL_UNITS - *progress);
            enemy_position_face(position, direction_opposite(position->heading), heading);
        }
    } else if (*progress < HALF_CELL_UNITS && heading == direction_opposite(position->came)) {
        *progress = (int16_t)int_min(CELL_UNITS - *progress, CELL_UNITS - 1);
        enemy_position_face(position, heading, heading);
    } else {
        enemy_position_face(position, position->came, heading);
    }
}

void steering_reroute_all(struct board *board)
{
    POOL_FOR_EACH (slot, &board->enemies.pool) {
        if (board->enemies.positions[slot].layer == LAYER_GROUND) {
            reroute(board, slot);
        }
    }
}

void steering_mark_leaving(struct board *board, int32_t slot)
{
    struct enemy *enemy = &board->enemies.records[slot];
    if (!(enemy->flags & ENEMY_LEAVING)) {
        enemy_set_flag(enemy, ENEMY_LEAVING, true);
        board->enemies.speed[slot] = 0;
        handles_add(&board->scratch->leaving, pool_handle(&board->enemies.pool, slot));
    }
}
