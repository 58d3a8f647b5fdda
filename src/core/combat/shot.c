#include "core/combat/shot.h"

#include "core/combat/impact.h"
#include "core/combat/sweep.h"
#include "core/combat/targeting.h"
#include "core/state/board.h"
#include "core/state/scratch.h"

void shot_release_damage(struct board *board, struct shot *shot)
{
    if (pool_holds(&board->enemies.pool, shot->victim)) {
        board->enemies.records[shot->victim.slot].incoming -= shot->promised;
    }
    shot->promised = 0;
}

static void end_flight(struct shot *shot)
{
    shot->state = SHOT_RESETTING;
    shot->victim = (struct handle){0};
}

void shot_resume(struct board *board, struct shot *shot)
{
    if (shot->state == SHOT_ACTIVE && board->state.tick >= shot->landing_tick) {
        shot->promised = 0;
        end_flight(shot);
    } else if (pool_holds(&board->enemies.pool, shot->victim)) {
        int32_t *incoming = &board->enemies.records[shot->victim.slot].incoming;
        shot->promised = int_min(shot->promised, MAX_INCOMING - *incoming);
        *incoming += shot->promised;
    }
}

static int32_t flight_ticks(const struct weapon *weapon, struct point from, struct point to)
{
    if (weapon->shot_speed == 0) {
        return 1;
    }
    int64_t speed = (int64_t)weapon->shot_speed * UNITS_PER_TICK_PER_SPEED;
    int64_t ticks_squared =
        point_distance_squared(from, to) * CELL_UNITS * CELL_UNITS / (speed * speed);
    return int_clamp((int32_t)int_sqrt((uint64_t)ticks_squared), 1, MAX_CONTENT_TICKS);
}

static void fire(struct board *board, struct building *building)
{
    struct tower *tower = &building->tower;
    int32_t slot = tower->target.slot;
    struct enemy *enemy = &board->enemies.records[slot];
    struct point aim = board_enemy_at(board, slot);
    int32_t tick = board->state.tick;
    int32_t flight = flight_ticks(&tower->weapon, building->at, aim);
    tower->streak = int_min(tower->streak + 1, MAX_RAMP_SHOTS + 1);
    struct hit hit = impact_hit(board, building, slot);
    tower->shot = (struct shot){
        .state = SHOT_ACTIVE,
        .victim = tower->target,
        .aim = aim,
        .promised =
            int_min(damage_predict(board, slot, &hit), enemy->hp + enemy->shield - enemy->incoming),
        .fired_tick = tick,
        .landing_tick = tick + flight,
        .ready_tick = tick + int_max(flight, tower->weapon.cooldown_ticks),
    };
    enemy->incoming += tower->shot.promised;
    building->tally.shots = int_add(building->tally.shots, 1);
    board->state.tallies[building->kind].shots =
        int_add(board->state.tallies[building->kind].shots, 1);
    struct event *event = emit_enemy(board, EVENT_SHOT, slot, building->kind, flight);
    event->from = building->at;
    event->building = board_building_id(board, building);
}

static void follow_victim(const struct board *board, struct shot *shot)
{
    if (pool_holds(&board->enemies.pool, shot->victim)) {
        shot->aim = board_enemy_at(board, shot->victim.slot);
    }
}

/* A target is checked only when the shot is ready, so changing target costs no time. */
static void take_aim(struct board *board, struct building *building)
{
    struct tower *tower = &building->tower;
    if (tower->target.id == 0 || board->state.tick < tower->jammed_until_tick) {
        return;
    }
    bool holds_on =
        tower->weapon.ramp_pct > 0 || !board_has_change(board, REVISION_TARGET_EACH_SHOT);
    if (!holds_on || !pool_holds(&board->enemies.pool, tower->target) ||
        !targeting_can_shoot(board, building, tower->target.slot)) {
        targeting_choose(board, building);
    }
    if (tower->target.id != 0) {
        fire(board, building);
    }
}

static void play_turn(struct board *board, int32_t index)
{
    struct building *building = &board->buildings[board->towers.items[index].slot];
    struct shot *shot = &building->tower.shot;
    if (shot->state == SHOT_ACTIVE) {
        follow_victim(board, shot);
        if (board->state.tick < shot->landing_tick) {
            wheel_schedule(&board->scratch->tower_turns, index, board->state.tick + 1);
            return;
        }
        shot_release_damage(board, shot);
        impact_land(board, building);
        end_flight(shot);
    }
    if (shot->state == SHOT_RESETTING && board->state.tick >= shot->ready_tick) {
        shot->state = SHOT_READY;
    }
    if (shot->state == SHOT_READY) {
        take_aim(board, building);
    }
    if (shot->state != SHOT_READY || building->tower.target.id != 0) {
        wheel_schedule(&board->scratch->tower_turns, index,
                       shot->state == SHOT_RESETTING ? shot->ready_tick : board->state.tick + 1);
    }
}

/* A tower has no turn while it reloads, nor while it is idle: an attack pass then gives it one. */
void shots_step(struct board *board)
{
    struct wheel *turns = &board->scratch->tower_turns;
    wheel_turn(turns, board->state.tick, board->towers.count);
    WHEEL_FOR_EACH_DUE (index, turns) {
        play_turn(board, index);
    }
}

void flights_locate(const struct board *board, struct flights *flights)
{
    int32_t aim_x_units[MAX_FLIGHTS];
    int32_t aim_y_units[MAX_FLIGHTS];
    int32_t shares[MAX_FLIGHTS];
    int32_t count = 0;
    for (int32_t i = 0; i < board->towers.count && count < MAX_FLIGHTS; i++) {
        const struct building *building = &board->buildings[board->towers.items[i].slot];
        const struct shot *shot = &building->tower.shot;
        if (shot->state != SHOT_ACTIVE || building->tower.weapon.shot_speed == 0) {
            continue;
        }
        int32_t whole_ticks = shot->landing_tick - shot->fired_tick + 1;
        int32_t flown_ticks = int_clamp(board->state.tick - shot->fired_tick + 1, 0, whole_ticks);
        flights->tower[count] = board->towers.items[i].slot;
        flights->x_units[count] = cell_centre_units(building->at).x;
        flights->y_units[count] = cell_centre_units(building->at).y;
        aim_x_units[count] = cell_centre_units(shot->aim).x;
        aim_y_units[count] = cell_centre_units(shot->aim).y;
        shares[count++] = flown_ticks * SWEEP_WHOLE_SHARE / whole_ticks;
    }
    flights->count = count;
    if (count > 0) {
        sweep_interpolate(flights->x_units, aim_x_units, shares, count);
        sweep_interpolate(flights->y_units, aim_y_units, shares, count);
    }
}
