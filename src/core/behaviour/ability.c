#include "core/behaviour/ability.h"

#include "core/build/layout.h"
#include "core/combat/enemy.h"
#include "core/combat/spawn.h"
#include "core/combat/status.h"
#include "core/combat/steering.h"
#include "core/economy/payments.h"
#include "core/state/board.h"
#include "core/state/occupancy.h"

/*
 * Each effect is one function for both questions. It returns whether it finds anything to do,
 * and does it only if `act` is set, so that the test can never drift from the deed.
 */
typedef bool effect_function(const struct casting *casting, bool act);
typedef bool aid_function(const struct casting *casting, int32_t ally, bool act);

static struct enemy *record_of(const struct casting *casting, int32_t slot)
{
    return &casting->board->enemies.records[slot];
}

static struct point place_of(const struct casting *casting)
{
    return board_enemy_at(casting->board, casting->slot);
}

static void wear_off_later(const struct casting *casting, int32_t slot, enum timer_kind kind)
{
    struct board *board = casting->board;
    timers_add(&board->timers,
               (struct timer){
                   .tick = board->state.tick + int_max(1, casting->ability->duration_ticks),
                   .kind = kind,
                   .subject = pool_handle(&board->enemies.pool, slot),
               });
}

static void set_cloak(struct board *board, int32_t slot, bool cloaked)
{
    occupancy_leave(board, slot);
    enemy_set_flag(&board->enemies.records[slot], ENEMY_CLOAKED, cloaked);
    enemy_set_flag(&board->enemies.records[slot], ENEMY_REVEALED, false);
    occupancy_enter(board, slot);
}

/* A share of a boss's health is too much for an underling to give. */
static int32_t share_for(const struct casting *casting, int32_t ally)
{
    if (ally != casting->slot && enemy_kind_of(casting->board, ally)->boss) {
        return 0;
    }
    return int_clamp(int_percent(record_of(casting, ally)->max_hp, casting->ability->amount), 1,
                     MAX_HP);
}

static bool heal(const struct casting *casting, int32_t ally, bool act)
{
    struct enemy *enemy = record_of(casting, ally);
    int32_t gain = int_min(share_for(casting, ally), enemy->max_hp - enemy->hp);
    enemy->hp += act ? gain : 0;
    return gain > 0;
}

static bool shield(const struct casting *casting, int32_t ally, bool act)
{
    struct enemy *enemy = record_of(casting, ally);
    int32_t gain = int_max(0, share_for(casting, ally) - enemy->shield);
    enemy->shield += act ? gain : 0;
    return gain > 0;
}

static bool hasten(const struct casting *casting, int32_t ally, bool act)
{
    bool calm = record_of(casting, ally)->haste_pct == 0;
    if (calm && act) {
        record_of(casting, ally)->haste_pct =
            (uint8_t)int_clamp(casting->ability->amount, 1, MAX_HASTE_PCT);
        steering_refresh(casting->board, ally);
        wear_off_later(casting, ally, TIMER_CALM);
    }
    return calm;
}

static bool cloak(const struct casting *casting, int32_t ally, bool act)
{
    bool seen = !(record_of(casting, ally)->flags & ENEMY_CLOAKED);
    if (seen && act) {
        set_cloak(casting->board, ally, true);
        wear_off_later(casting, ally, TIMER_UNCLOAK);
    }
    return seen;
}

static bool cleanse(const struct casting *casting, int32_t ally, bool act)
{
    uint32_t statuses = record_of(casting, ally)->statuses;
    status_end(casting->board, ally, act ? statuses : 0);
    return statuses != 0;
}

static bool aid_allies(const struct casting *casting, aid_function *aid, bool act)
{
    if (casting->ability->radius_tenths == 0) {
        return aid(casting, casting->slot, act);
    }
    const struct handles *near = occupancy_near(casting->board, place_of(casting),
                                                casting->ability->radius_tenths, LAYERS_ALL);
    bool any = false;
    for (int32_t i = 0; i < near->count && (act || !any); i++) {
        any |= aid(casting, near->items[i].slot, act);
    }
    return any;
}

/* Those called up are as strong, for their kind, as the caller is for its own. */
static struct spawn_group muster_for(const struct casting *casting)
{
    const struct enemy *parent = record_of(casting, casting->slot);
    const struct enemy_kind *kinds = casting->board->content->enemies;
    const struct trait *trait = enemy_trait_of(casting->board, casting->slot);
    int64_t hp =
        (int64_t)kinds[casting->ability->enemy].hp * parent->max_hp / kinds[parent->kind].hp;
    hp = hp * 100 / (trait != NULL ? trait->hp_pct : 100);
    return (struct spawn_group){
        .kind = casting->ability->enemy,
        .trait = NONE,
        .hp = int_clamp(int_saturate(hp), 1, MAX_HP),
        .wave = parent->wave,
        .sender = parent->sender,
        .route = parent->route,
        .at = place_of(casting),
    };
}

static bool summon(const struct casting *casting, bool act)
{
    struct board *board = casting->board;
    struct spawn_group group = muster_for(casting);
    int32_t generation = record_of(casting, casting->slot)->generation;
    int32_t count = casting->ability->count;
    bool has_position =
        board->content->enemies[group.kind].flying || board_distance_steps(board, group.at) > 0;
    if (!has_position || generation == MAX_GENERATION || count == 0 ||
        pool_is_full(&board->enemies.pool)) {
        return false;
    }
    struct open_wave *wave = board_find_wave(board, group.wave);
    for (int32_t i = 0; act && i < count && !pool_is_full(&board->enemies.pool); i++) {
        int32_t child = spawn_one(board, &group);
        record_of(casting, child)->generation = (uint32_t)(generation + 1) & MAX_GENERATION;
        /* Strung out, so that they do not walk as one. */
        board->enemies.progress[child] = (int16_t)(HALF_CELL_UNITS + i * HALF_CELL_UNITS / count);
        spawn_announce(board, child);
        if (wave != NULL) {
            wave->enemies_left = int_add(wave->enemies_left, 1);
        }
    }
    return true;
}

static bool split(const struct casting *casting, bool act)
{
    if (record_of(casting, casting->slot)->flags & ENEMY_SPLIT || !summon(casting, act)) {
        return false;
    }
    if (act) {
        enemy_set_flag(record_of(casting, casting->slot), ENEMY_SPLIT, true);
        record_of(casting, casting->slot)->hp = 0;
        steering_mark_leaving(casting->board, casting->slot);
    }
    return true;
}

static bool is_built_up(const struct board *board, int32_t cell)
{
    return !board->grid.open[cell] &&
           (board->cells[cell].building != NONE || board->cells[cell].rubble_until_id != 0);
}

static bool jump(const struct casting *casting, bool act)
{
    struct board *board = casting->board;
    const struct enemy_position *position = &board->enemies.positions[casting->slot];
    if (position->layer == LAYER_AIR) {
        return false;
    }
    const int32_t *steps = board->field.steps;
    int32_t best = NONE;
    int32_t best_steps = steps[position->cell] - int_max(1, casting->ability->amount) + 1;
    for (int32_t direction = 0; direction < DIRECTION_COUNT; direction++) {
        int32_t cell = grid_step(&board->grid, position->cell, direction);
        int32_t crossed = 0;
        for (; crossed < casting->ability->count && is_built_up(board, cell); crossed++) {
            cell = grid_step(&board->grid, cell, direction);
        }
        if (crossed > 0 && steps[cell] > 0 && steps[cell] < best_steps) {
            best = cell;
            best_steps = steps[cell];
        }
    }
    if (best != NONE && act) {
        steering_relocate(board, casting->slot, best);
    }
    return best != NONE;
}

static bool burrow(const struct casting *casting, bool act)
{
    struct enemy *enemy = record_of(casting, casting->slot);
    bool able = !(enemy->flags & (ENEMY_BURROWED | ENEMY_FLYING));
    if (able && act) {
        enemy_set_flag(enemy, ENEMY_BURROWED, true);
        wear_off_later(casting, casting->slot, TIMER_SURFACE);
    }
    return able;
}

static struct building *nearest_working_tower(const struct casting *casting)
{
    struct board *board = casting->board;
    struct point centre = place_of(casting);
    struct building *best = NULL;
    for (int32_t i = 0; i < board->towers.count; i++) {
        struct building *tower = &board->buildings[board->towers.items[i].slot];
        if (tower->tower.weapon.attack != ATTACK_NONE &&
            tower->tower.jammed_until_tick <= board->state.tick &&
            within_tenths(centre, tower->at, casting->ability->radius_tenths) &&
            (best == NULL || point_distance_squared(centre, tower->at) <
                                 point_distance_squared(centre, best->at))) {
            best = tower;
        }
    }
    return best;
}

static bool jam(const struct casting *casting, bool act)
{
    int32_t ticks = int_max(1, casting->ability->duration_ticks);
    struct building *tower = nearest_working_tower(casting);
    bool any = tower != NULL && casting->ability->count > 0;
    for (int32_t i = 0; act && tower != NULL && i < casting->ability->count; i++) {
        tower->tower.jammed_until_tick = casting->board->state.tick + ticks;
        emit_building(casting->board, EVENT_JAM, tower, ticks)->from = place_of(casting);
        tower = nearest_working_tower(casting);
    }
    return any;
}

/* The steps that a hole here would save the farthest of the cells beside it. */
static int32_t steps_saved(const struct board *board, int32_t cell)
{
    int32_t nearest = INT32_MAX;
    int32_t farthest = 0;
    for (int32_t direction = 0; direction < DIRECTION_COUNT; direction++) {
        int32_t steps = board->field.steps[grid_step(&board->grid, cell, direction)];
        if (steps != FIELD_UNREACHED) {
            nearest = int_min(nearest, steps);
            farthest = int_max(farthest, steps);
        }
    }
    return nearest <= farthest ? farthest - nearest - 2 : 0;
}

static bool break_wall(const struct casting *casting, bool act)
{
    struct board *board = casting->board;
    struct point centre = place_of(casting);
    struct bounds bounds = occupancy_bounds(board, centre, casting->ability->radius_tenths);
    const struct building *best = NULL;
    int32_t best_saving = 0;
    for (struct point at = bounds.first; at.y <= bounds.last.y; at.y++) {
        for (at.x = bounds.first.x; at.x <= bounds.last.x; at.x++) {
            const struct building *wall = board_building_at(board, at);
            int32_t saving = steps_saved(board, grid_index(&board->grid, at));
            if (wall != NULL && board_kind_of(board, wall)->role == ROLE_WALL &&
                saving > best_saving &&
                within_tenths(centre, at, casting->ability->radius_tenths)) {
                best = wall;
                best_saving = saving;
            }
        }
    }
    if (best != NULL && act) {
        emit_building(board, EVENT_BROKEN, best, 0)->from = centre;
        layout_remove_building(board, best->at);
        layout_commit(board);
    }
    return best != NULL;
}

static bool steal(const struct casting *casting, bool act)
{

    int32_t gold = int_min(casting->ability->amount, payments_total_gold(casting->board));
    if (act) {
        payments_take_gold(casting->board, gold);
        casting->brain->loot_gold = int_add(casting->brain->loot_gold, gold);
    }
    return gold > 0;
}

static bool work(const struct casting *casting, bool act)
{
    static const struct {
        effect_function *own;
        aid_function *on_allies;
    } effects[ABILITY_EFFECT_COUNT] = {
        [ABILITY_HEAL] = {.on_allies = heal},
        [ABILITY_SHIELD] = {.on_allies = shield},
        [ABILITY_HASTE] = {.on_allies = hasten},
        [ABILITY_SUMMON] = {.own = summon},
        [ABILITY_SPLIT] = {.own = split},
        [ABILITY_JUMP] = {.own = jump},
        [ABILITY_BURROW] = {.own = burrow},
        [ABILITY_CLOAK] = {.on_allies = cloak},
        [ABILITY_JAM] = {.own = jam},
        [ABILITY_BREAK] = {.own = break_wall},
        [ABILITY_CLEANSE] = {.on_allies = cleanse},
        [ABILITY_STEAL] = {.own = steal},
    };
    enum ability_effect effect = casting->ability->effect;
    if (record_of(casting, casting->slot)->flags & ENEMY_LEAVING && effect != ABILITY_SPLIT) {
        return false;
    }
    return effects[effect].own != NULL ? effects[effect].own(casting, act)
                                       : aid_allies(casting, effects[effect].on_allies, act);
}

bool ability_is_useful(const struct casting *casting)
{
    return work(casting, false);
}

void ability_cast(const struct casting *casting)
{
    work(casting, true);
}

void ability_wear_off(struct board *board, int32_t slot, enum timer_kind kind)
{
    struct enemy *enemy = &board->enemies.records[slot];
    if (kind == TIMER_CALM) {
        enemy->haste_pct = 0;
        steering_refresh(board, slot);
    } else if (kind == TIMER_UNCLOAK) {
        set_cloak(board, slot, false);
    } else {
        enemy_set_flag(enemy, ENEMY_BURROWED, false);
    }
}
