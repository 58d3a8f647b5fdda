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
 * Each effect is one function that both tests and acts. It returns whether there is anything to do,
 * and does it only if `act` is set, so that the test and the action cannot disagree.
 */
typedef bool effect_function(const struct ability_use *use, bool act);
typedef bool aid_function(const struct ability_use *use, int32_t ally, bool act);

static struct enemy *record_of(const struct ability_use *use, int32_t slot)
{
    return &use->board->enemies.records[slot];
}

static struct point user_cell(const struct ability_use *use)
{
    return board_enemy_at(use->board, use->slot);
}

static void wear_off_later(const struct ability_use *use, int32_t slot, enum timer_kind kind)
{
    struct board *board = use->board;
    int32_t tick = board->state.tick + int_max(1, use->ability->duration_ticks);
    timers_add(&board->timers, tick, kind)->subject = pool_handle(&board->enemies.pool, slot);
}

static void set_cloak(struct board *board, int32_t slot, bool cloaked)
{
    occupancy_leave(board, slot);
    enemy_set_flag(&board->enemies.records[slot], ENEMY_CLOAKED, cloaked);
    enemy_set_flag(&board->enemies.records[slot], ENEMY_REVEALED, false);
    occupancy_enter(board, slot);
}

/* No enemy heals or shields a boss but the boss itself: a percentage of its health is too much. */
static int32_t share_for(const struct ability_use *use, int32_t ally)
{
    if (ally != use->slot && enemy_kind_of(use->board, ally)->boss) {
        return 0;
    }
    return int_clamp(int_percent(record_of(use, ally)->max_hp, use->ability->amount), 1, MAX_HP);
}

static bool heal(const struct ability_use *use, int32_t ally, bool act)
{
    struct enemy *enemy = record_of(use, ally);
    int32_t gain = int_min(share_for(use, ally), enemy->max_hp - enemy->hp);
    enemy->hp += act ? gain : 0;
    return gain > 0;
}

static bool shield(const struct ability_use *use, int32_t ally, bool act)
{
    struct enemy *enemy = record_of(use, ally);
    int32_t gain = int_max(0, share_for(use, ally) - enemy->shield);
    enemy->shield += act ? gain : 0;
    return gain > 0;
}

static bool hasten(const struct ability_use *use, int32_t ally, bool act)
{
    bool calm = record_of(use, ally)->haste_pct == 0;
    if (calm && act) {
        record_of(use, ally)->haste_pct =
            (uint8_t)int_clamp(use->ability->amount, 1, MAX_HASTE_PCT);
        steering_refresh(use->board, ally);
        wear_off_later(use, ally, TIMER_END_HASTE);
    }
    return calm;
}

static bool cloak(const struct ability_use *use, int32_t ally, bool act)
{
    bool seen = !(record_of(use, ally)->flags & ENEMY_CLOAKED);
    if (seen && act) {
        set_cloak(use->board, ally, true);
        wear_off_later(use, ally, TIMER_UNCLOAK);
    }
    return seen;
}

static bool cleanse(const struct ability_use *use, int32_t ally, bool act)
{
    uint32_t statuses = record_of(use, ally)->statuses;
    status_end(use->board, ally, act ? statuses : 0);
    return statuses != 0;
}

static bool aid_allies(const struct ability_use *use, aid_function *aid, bool act)
{
    if (use->ability->radius_tenths == 0) {
        return aid(use, use->slot, act);
    }
    const struct handles *near =
        occupancy_near(use->board, user_cell(use), use->ability->radius_tenths, LAYERS_ALL);
    bool any = false;
    for (int32_t i = 0; i < near->count && (act || !any); i++) {
        any |= aid(use, near->items[i].slot, act);
    }
    return any;
}

/* Summoned enemies' health is scaled as the summoner's is, relative to their kinds. */
static struct spawn_group summoned_group(const struct ability_use *use)
{
    const struct enemy *parent = record_of(use, use->slot);
    const struct enemy_kind *kinds = use->board->content->enemies;
    const struct trait *trait = enemy_trait_of(use->board, use->slot);
    int64_t hp = (int64_t)kinds[use->ability->enemy].hp * parent->max_hp / kinds[parent->kind].hp;
    hp = hp * 100 / (trait != NULL ? trait->hp_pct : 100);
    return (struct spawn_group){
        .kind = use->ability->enemy,
        .trait = NONE,
        .hp = int_clamp(int_saturate(hp), 1, MAX_HP),
        .wave = parent->wave,
        .sender = (int32_t)parent->sender,
        .route = parent->route,
        .at = user_cell(use),
    };
}

static bool summon(const struct ability_use *use, bool act)
{
    struct board *board = use->board;
    struct spawn_group group = summoned_group(use);
    int32_t generation = record_of(use, use->slot)->generation;
    int32_t count = use->ability->count;
    bool can_stand =
        board->content->enemies[group.kind].flying || board_distance_steps(board, group.at) > 0;
    if (!can_stand || generation == MAX_GENERATION || count == 0 ||
        pool_is_full(&board->enemies.pool)) {
        return false;
    }
    struct open_wave *wave = board_find_wave(board, group.wave);
    for (int32_t i = 0; act && i < count && !pool_is_full(&board->enemies.pool); i++) {
        int32_t child = spawn_one(board, &group);
        record_of(use, child)->generation = (uint32_t)(generation + 1) & MAX_GENERATION;
        /* Spread along the cell, so that they do not overlap. */
        board->enemies.progress[child] = (int16_t)(HALF_CELL_UNITS + i * HALF_CELL_UNITS / count);
        spawn_emit_event(board, child);
        if (wave != NULL) {
            wave->enemies_left = int_add(wave->enemies_left, 1);
        }
    }
    return true;
}

static bool split(const struct ability_use *use, bool act)
{
    if (record_of(use, use->slot)->flags & ENEMY_SPLIT || !summon(use, act)) {
        return false;
    }
    if (act) {
        enemy_set_flag(record_of(use, use->slot), ENEMY_SPLIT, true);
        record_of(use, use->slot)->hp = 0;
        steering_mark_leaving(use->board, use->slot);
    }
    return true;
}

static bool is_built_up(const struct board *board, int32_t cell)
{
    return !board->grid.open[cell] &&
           (board->cells[cell].building != NONE || board->cells[cell].rubble_until_id != 0);
}

/* The grid index of the cell that a jump would land on, or NONE. */
static int32_t landing_cell(const struct board *board, int32_t slot, const struct ability *ability)
{
    const struct enemy_position *position = &board->enemies.positions[slot];
    if (position->layer == LAYER_AIR) {
        return NONE;
    }
    const int32_t *steps = board->field.steps;
    int32_t best = NONE;
    int32_t best_steps = steps[position->cell] - int_max(1, ability->amount) + 1;
    for (int32_t direction = 0; direction < DIRECTION_COUNT; direction++) {
        int32_t cell = grid_step(&board->grid, position->cell, direction);
        int32_t crossed = 0;
        for (; crossed < ability->count && is_built_up(board, cell); crossed++) {
            cell = grid_step(&board->grid, cell, direction);
        }
        if (crossed > 0 && steps[cell] > 0 && steps[cell] < best_steps) {
            best = cell;
            best_steps = steps[cell];
        }
    }
    return best;
}

static bool jump(const struct ability_use *use, bool act)
{
    int32_t cell = landing_cell(use->board, use->slot, use->ability);
    if (cell != NONE && act) {
        steering_relocate(use->board, use->slot, cell);
    }
    return cell != NONE;
}

static bool burrow(const struct ability_use *use, bool act)
{
    struct enemy *enemy = record_of(use, use->slot);
    bool able = !(enemy->flags & (ENEMY_BURROWED | ENEMY_FLYING));
    if (able && act) {
        enemy_set_flag(enemy, ENEMY_BURROWED, true);
        wear_off_later(use, use->slot, TIMER_SURFACE);
    }
    return able;
}

static bool is_listed(const struct ability_targets *targets, struct point at)
{
    for (int32_t i = 0; i < targets->count; i++) {
        if (point_equal(targets->cells[i], at)) {
            return true;
        }
    }
    return false;
}

/* Of those that are not among the targets yet. */
static const struct building *nearest_working_tower(const struct board *board, struct point centre,
                                                    int32_t radius_tenths,
                                                    const struct ability_targets *targets)
{
    const struct building *best = NULL;
    for (int32_t i = 0; i < board->towers.count; i++) {
        const struct building *tower = &board->buildings[board->towers.items[i].slot];
        if (tower->tower.weapon.attack != ATTACK_NONE &&
            tower->tower.jammed_until_tick <= board->state.tick &&
            within_tenths(centre, tower->at, radius_tenths) && !is_listed(targets, tower->at) &&
            (best == NULL || point_distance_squared(centre, tower->at) <
                                 point_distance_squared(centre, best->at))) {
            best = tower;
        }
    }
    return best;
}

static bool jam(const struct ability_use *use, bool act)
{
    struct board *board = use->board;
    int32_t ticks = int_max(1, use->ability->duration_ticks);
    struct ability_targets targets = ability_targets(board, use->slot, use->ability);
    for (int32_t i = 0; act && i < targets.count; i++) {
        struct building *tower = &board->buildings[board_cell(board, targets.cells[i])->building];
        tower->tower.jammed_until_tick = board->state.tick + ticks;
        emit_building(board, EVENT_JAM, tower, ticks)->from = user_cell(use);
    }
    return targets.count > 0;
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

static const struct building *wall_to_break(const struct board *board, struct point centre,
                                            int32_t radius_tenths)
{
    struct bounds bounds = occupancy_bounds(board, centre, radius_tenths);
    const struct building *best = NULL;
    int32_t best_saving = 0;
    for (struct point at = bounds.first; at.y <= bounds.last.y; at.y++) {
        for (at.x = bounds.first.x; at.x <= bounds.last.x; at.x++) {
            const struct building *wall = board_building_at(board, at);
            int32_t saving = steps_saved(board, grid_index(&board->grid, at));
            if (wall != NULL && board_kind_of(board, wall)->role == ROLE_WALL &&
                saving > best_saving && within_tenths(centre, at, radius_tenths)) {
                best = wall;
                best_saving = saving;
            }
        }
    }
    return best;
}

static bool break_wall(const struct ability_use *use, bool act)
{
    struct board *board = use->board;
    const struct building *wall = wall_to_break(board, user_cell(use), use->ability->radius_tenths);
    if (wall != NULL && act) {
        emit_building(board, EVENT_BROKEN, wall, 0)->from = user_cell(use);
        layout_remove_building(board, wall->at);
        layout_commit(board);
    }
    return wall != NULL;
}

/* A party meets more thieves than it has purses, so each takes less, but never nothing. */
static bool steal(const struct ability_use *use, bool act)
{
    const struct board *board = use->board;
    int32_t victim = payments_victim_of(board, use->slot);
    int32_t thieves_pct = int_max(100, board->ruleset.party.budget_pct / board_party_size(board));
    int32_t wanted =
        int_saturate(((int64_t)use->ability->amount * 100 + thieves_pct - 1) / thieves_pct);
    int32_t gold = int_min(wanted, board_purse(board, victim)->amounts[GOLD]);
    if (act) {
        payments_take_gold(use->board, victim, gold);
        use->brain->loot_gold = int_add(use->brain->loot_gold, gold);
    }
    return gold > 0;
}

static bool run_effect(const struct ability_use *use, bool act)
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
    enum ability_effect effect = use->ability->effect;
    if (record_of(use, use->slot)->flags & ENEMY_LEAVING && effect != ABILITY_SPLIT) {
        return false;
    }
    return effects[effect].own != NULL ? effects[effect].own(use, act)
                                       : aid_allies(use, effects[effect].on_allies, act);
}

struct ability_targets ability_targets(const struct board *board, int32_t slot,
                                       const struct ability *ability)
{
    struct ability_targets targets = {0};
    struct point centre = board_enemy_at(board, slot);
    if (ability->effect == ABILITY_JUMP) {
        int32_t cell = landing_cell(board, slot, ability);
        if (cell != NONE) {
            targets.cells[targets.count++] = grid_point(&board->grid, cell);
        }
    } else if (ability->effect == ABILITY_BREAK) {
        const struct building *wall = wall_to_break(board, centre, ability->radius_tenths);
        if (wall != NULL) {
            targets.cells[targets.count++] = wall->at;
        }
    }
    while (ability->effect == ABILITY_JAM && targets.count < ability->count) {
        const struct building *tower =
            nearest_working_tower(board, centre, ability->radius_tenths, &targets);
        if (tower == NULL) {
            break;
        }
        targets.cells[targets.count++] = tower->at;
    }
    return targets;
}

bool ability_is_useful(const struct ability_use *use)
{
    return run_effect(use, false);
}

void ability_cast(const struct ability_use *use)
{
    run_effect(use, true);
}

void ability_wear_off(struct board *board, int32_t slot, enum timer_kind kind)
{
    struct enemy *enemy = &board->enemies.records[slot];
    if (kind == TIMER_END_HASTE) {
        enemy->haste_pct = 0;
        steering_refresh(board, slot);
    } else if (kind == TIMER_UNCLOAK) {
        set_cloak(board, slot, false);
    } else {
        enemy_set_flag(enemy, ENEMY_BURROWED, false);
    }
}
