#include "core/combat/spawn.h"

#include "core/behaviour/wakeup.h"
#include "core/combat/status.h"
#include "core/combat/steering.h"
#include "core/state/emit.h"
#include "core/state/occupancy.h"

static struct enemy describe(const struct board *board, const struct muster *muster)
{
    const struct enemy_kind *kind = &board->content->enemies[muster->kind];
    const struct trait *trait =
        muster->trait != NONE ? &board->content->traits[muster->trait] : NULL;
    int32_t shield_pct = kind->shield_pct + (trait != NULL ? trait->shield_pct : 0) +
                         board->effect_totals[EFFECT_ENEMY_SHIELD];
    struct enemy enemy = {
        .hp = muster->hp,
        .max_hp = muster->hp,
        .shield = int_clamp(int_percent(muster->hp, shield_pct), 0, MAX_HP),
        .brain = NONE,
        .route = (uint16_t)muster->route,
        .wave = (uint32_t)muster->wave & ENEMY_WAVE_MASK,
        .trait = (int16_t)muster->trait,
        .sender = (int16_t)muster->sender,
        .kind = (uint8_t)muster->kind,
    };
    enemy_set_flag(&enemy, ENEMY_FLYING, kind->flying);
    enemy_set_flag(&enemy, ENEMY_CLOAKED, kind->cloaked || (trait != NULL && trait->cloaked));
    return enemy;
}

static struct footing first_footing(const struct board *board, const struct muster *muster)
{
    struct footing footing = {.cell = grid_index(&board->grid, muster->at),
                              .origin = spot_of(muster->at)};
    if (!board->content->enemies[muster->kind].flying) {
        int32_t heading = board->occupants[footing.cell].heading;
        footing_face(&footing, heading, heading);
    }
    return footing;
}

int32_t spawn_one(struct board *board, const struct muster *muster)
{
    int32_t slot = pool_take(&board->enemies.pool).slot;
    enemies_fit(&board->enemies, board->content);
    board->enemies.records[slot] = describe(board, muster);
    board->enemies.footings[slot] = first_footing(board, muster);
    board->enemies.progress[slot] = HALF_CELL_UNITS;
    occupancy_enter(board, slot);
    gait_refresh(board, slot);
    int32_t brain = brains_add_for(&board->brains, board->content, muster->kind, muster->trait,
                                   board->now.tick);
    board->enemies.records[slot].brain = brain;
    for (; brain != NONE; brain = board->brains.records[brain].sibling) {
        alarm_set(board, slot, brain, board->now.tick + 1);
    }
    return slot;
}

void spawn_announce(struct board *board, int32_t slot)
{
    emit_enemy(board, EVENT_SPAWN, slot, NONE, board->enemies.records[slot].route);
}

static void queue(struct board *board, struct muster muster, int32_t tick)
{
    timers_add(&board->timers, (struct timer){.tick = tick, .kind = TIMER_SPAWN, .muster = muster});
}

void spawn_later(struct board *board, struct muster muster, int32_t delay_ticks)
{
    queue(board, muster, board->now.tick + 1 + delay_ticks);
}

void spawn_on_routes(struct board *board, struct muster muster, int32_t delay_ticks,
                     int32_t first_route)
{
    int32_t shares = int_min(muster.count, board->route_count);
    for (int32_t i = 0; i < shares; i++) {
        struct muster share = muster;
        share.route = (first_route + i) % board->route_count;
        share.at = board->routes[share.route].spawn;
        share.hp = int_clamp(int_percent(muster.hp, board->routes[share.route].hp_pct), 1, MAX_HP);
        share.count = (muster.count + shares - 1 - i) / shares;
        share.gap_ticks = int_min(muster.gap_ticks * shares, MAX_CONTENT_TICKS);
        spawn_later(board, share, int_min(delay_ticks + i * muster.gap_ticks, MAX_CONTENT_TICKS));
    }
}

void spawn_due(struct board *board, struct muster muster)
{
    if (!pool_is_full(&board->enemies.pool)) {
        spawn_announce(board, spawn_one(board, &muster));
        muster.count--;
    }
    if (muster.count > 0) {
        queue(board, muster, board->now.tick + muster.gap_ticks);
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
