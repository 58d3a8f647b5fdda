#include "core/combat/steering.h"

#include "core/combat/enemy.h"
#include "core/economy/effects.h"
#include "core/state/emit.h"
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
    speed = int_percent(speed, board->now.waves.speed_pct);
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

void gait_refresh(struct board *board, int32_t slot)
{
    board->enemies.speed[slot] = (int16_t)speed_of(board, slot);
}

void gait_refresh_all(struct board *board)
{
    POOL_FOR_EACH (slot, &board->enemies.pool) {
        gait_refresh(board, slot);
    }
}

void gait_enter(struct board *board, int32_t slot, int32_t cell, int32_t came)
{
    struct footing *footing = &board->enemies.footings[slot];
    occupancy_move(board, &(struct passage){slot, cell}, 1);
    if (footing->layer == LAYER_GROUND) {
        footing_face(footing, came, board->occupants[cell].heading);
    }
}

void gait_relocate(struct board *board, int32_t slot, int32_t cell)
{
    struct point from = board_enemy_at(board, slot);
    gait_enter(board, slot, cell, board->occupants[cell].heading);
    board->enemies.progress[slot] = HALF_CELL_UNITS;
    emit_enemy(board, EVENT_MOVED, slot, NONE, 0)->from = from;
}

/* One who is between two cells goes on if that is still downhill, and else turns on the spot. */
static void reroute(struct board *board, int32_t slot)
{
    struct footing *footing = &board->enemies.footings[slot];
    int16_t *progress = &board->enemies.progress[slot];
    const int32_t *steps = board->field.steps;
    int32_t heading = board->occupants[footing->cell].heading;
    if (*progress > HALF_CELL_UNITS) {
        if (steps[grid_step(&board->grid, footing->cell, footing->heading)] !=
            steps[footing->cell] - 1) {
            *progress = (int16_t)(CELL_UNITS - *progress);
            footing_face(footing, direction_opposite(footing->heading), heading);
        }
    } else if (*progress < HALF_CELL_UNITS && heading == direction_opposite(footing->came)) {
        *progress = (int16_t)int_min(CELL_UNITS - *progress, CELL_UNITS - 1);
        footing_face(footing, heading, heading);
    } else {
        footing_face(footing, footing->came, heading);
    }
}

void gait_reroute_all(struct board *board)
{
    POOL_FOR_EACH (slot, &board->enemies.pool) {
        if (board->enemies.footings[slot].layer == LAYER_GROUND) {
            reroute(board, slot);
        }
    }
}

void gait_leave(struct board *board, int32_t slot)
{
    struct enemy *enemy = &board->enemies.records[slot];
    if (!(enemy->flags & ENEMY_LEAVING)) {
        enemy_set_flag(enemy, ENEMY_LEAVING, true);
        board->enemies.speed[slot] = 0;
        handles_add(&board->scratch->leaving, pool_handle(&board->enemies.pool, slot));
    }
}
