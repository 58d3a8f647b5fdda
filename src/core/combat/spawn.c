#include "core/combat/spawn.h"

#include "core/combat/status.h"
#include "core/combat/steering.h"
#include "core/state/board.h"
#include "core/state/occupancy.h"

static void fill_record(struct enemy *enemy, const struct board *board,
                        const struct spawn_group *group)
{
    const struct enemy_kind *kind = &board->content->enemies[group->kind];
    const struct trait *trait = group->trait != NONE ? &board->content->traits[group->trait] : NULL;
    int32_t shield_pct = kind->shield_pct + (trait != NULL ? trait->shield_pct : 0) +
                         board->effect_totals[EFFECT_ENEMY_SHIELD];
    bool is_cloaked = kind->cloaked || (trait != NULL && trait->cloaked);
    *enemy = (struct enemy){
        .hp = group->hp,
        .max_hp = group->hp,
        .shield = int_clamp(int_percent(group->hp, shield_pct), 0, MAX_HP),
        .brain = NONE,
        .route = (uint16_t)group->route,
        .wave = (uint32_t)group->wave & ENEMY_WAVE_MASK,
        .trait = (int8_t)group->trait,
        .sender = (int8_t)group->sender,
        .kind = (uint8_t)group->kind,
        .flags = (uint8_t)((kind->flying ? ENEMY_FLYING : 0) | (is_cloaked ? ENEMY_CLOAKED : 0)),
    };
}

static void fill_position(struct enemy_position *position, const struct board *board,
                          const struct spawn_group *group)
{
    int32_t cell = grid_index(&board->grid, group->at);
    int32_t heading =
        board->content->enemies[group->kind].flying ? 0 : board->occupants[cell].heading;
    *position = (struct enemy_position){.cell = cell, .origin = small_point_of(group->at)};
    enemy_position_face(position, heading, heading);
}

int32_t spawn_one(struct board *board, const struct spawn_group *group)
{
    int32_t slot = pool_take(&board->enemies.pool).slot;
    enemies_fit(&board->enemies, board->content);
    fill_record(&board->enemies.records[slot], board, group);
    fill_position(&board->enemies.positions[slot], board, group);
    board->enemies.progress[slot] = HALF_CELL_UNITS;
    occupancy_enter(board, slot);
    steering_refresh(board, slot);
    int32_t brain = brains_add_for(&board->brains, board->content, group->kind, group->trait,
                                   board->state.tick);
    board->enemies.records[slot].brain = brain;
    for (; brain != NONE; brain = board->brains.records[brain].sibling) {
        brain_wake_at(board, slot, brain, board->state.tick + 1);
    }
    return slot;
}

void spawn_emit_event(struct board *board, int32_t slot)
{
    emit_enemy(board, EVENT_SPAWN, slot, NONE, board->enemies.records[slot].route);
}

static void queue(struct board *board, struct spawn_group group, int32_t tick)
{
    timers_add(&board->timers, tick, TIMER_SPAWN)->group = group;
}

void spawn_later(struct board *board, struct spawn_group group, int32_t delay_ticks)
{
    queue(board, group, board->state.tick + 1 + delay_ticks);
}

void spawn_on_route(struct board *board, struct spawn_group group, int32_t delay_ticks,
                    int32_t route)
{
    group.route = route % board->route_count;
    group.at = board->routes[group.route].spawn;
    group.hp = int_clamp(int_percent(group.hp, board->routes[group.route].hp_pct), 1, MAX_HP);
    spawn_later(board, group, delay_ticks);
}

void spawn_on_routes(struct board *board, struct spawn_group group, int32_t delay_ticks,
                     int32_t first_route)
{
    int32_t shares = int_min(group.count, board->route_count);
    for (int32_t i = 0; i < shares; i++) {
        struct spawn_group share = group;
        share.count = (group.count + shares - 1 - i) / shares;
        share.gap_ticks = int_min(group.gap_ticks * shares, MAX_CONTENT_TICKS);
        spawn_on_route(board, share, int_min(delay_ticks + i * group.gap_ticks, MAX_CONTENT_TICKS),
                       first_route + i);
    }
}

void spawn_due(struct board *board, struct spawn_group group)
{
    if (!pool_is_full(&board->enemies.pool)) {
        spawn_emit_event(board, spawn_one(board, &group));
        group.count--;
    }
    if (group.count > 0) {
        queue(board, group, board->state.tick + group.gap_ticks);
    }
}

void spawn_remove(struct board *board, int32_t slot)
{
    const struct enemy *enemy = &board->enemies.records[slot];
    struct open_wave *wave = board_find_wave(board, enemy->wave);
    if (wave != NULL && wave->enemies_left > 0) {
        wave->enemies_left--;
    }
    for (int32_t brain = enemy->brain; brain != NONE;
         brain = board->brains.records[brain].sibling) {
        pool_release(&board->brains.pool, brain);
    }
    status_end(board, slot, enemy->statuses);
    occupancy_leave(board, slot);
    board->enemies.speed[slot] = 0;
    pool_release(&board->enemies.pool, slot);
}
