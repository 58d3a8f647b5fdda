#include "core/combat/impact.h"

#include "base/cache.h"
#include "core/combat/coverage.h"
#include "core/combat/enemy.h"
#include "core/combat/status.h"
#include "core/combat/steering.h"
#include "core/combat/weapon.h"
#include "core/coop/captains.h"
#include "core/state/board.h"
#include "core/state/occupancy.h"
#include "core/state/scratch.h"

enum {
    PREFETCH_AHEAD = 8,
};

struct hit impact_hit(const struct board *board, const struct building *tower, int32_t slot)
{
    const struct weapon *weapon = &tower->tower.weapon;
    bool giant = weapon->giant_pct != 0 &&
                 (enemy_kind_of(board, slot)->boss || enemy_trait_of(board, slot) != NULL);
    int32_t earlier_shots = int_max(0, tower->tower.streak - 1);
    int32_t pct = 100 + weapon->ramp_pct * earlier_shots + (giant ? weapon->giant_pct : 0);
    if (board->ruleset.is_coop && captains_are_near(board, tower->at)) {
        pct += board->content->rules.coop.captain.damage_pct;
    }
    return (struct hit){
        .damage = int_percent(weapon->damage, pct),
        .damage_kind = weapon->damage_kind,
        .building = (int32_t)(tower - board->buildings),
        .execute_pct = weapon->execute_pct,
    };
}

/* The next cell away from the base, on a spawn's route if possible; or `cell` at a dead end. */
static int32_t step_back(const struct board *board, int32_t cell)
{
    int32_t chosen = cell;
    for (int32_t direction = 0; direction < DIRECTION_COUNT; direction++) {
        int32_t behind = grid_step(&board->grid, cell, direction);
        if (board->field.steps[behind] == board->field.steps[cell] + 1 &&
            (chosen == cell || (board->on_route[behind] && !board->on_route[chosen]))) {
            chosen = behind;
        }
    }
    return chosen;
}

static void pull(struct board *board, int32_t slot, int32_t cells)
{
    struct enemy *enemy = &board->enemies.records[slot];
    if (enemy->flags & (ENEMY_LEAVING | ENEMY_FLYING)) {
        return;
    }
    cells = enemy_is_heavy(board, slot) ? 0 : status_after_fatigue(board, slot, cells);
    if (cells == 0) {
        emit_enemy(board, EVENT_RESIST, slot, NONE, 0);
        return;
    }
    int32_t start = board->enemies.positions[slot].cell;
    int32_t cell = start;
    for (; cells > 0 && board->cells[cell].terrain != TERRAIN_SPAWN; cells--) {
        cell = step_back(board, cell);
    }
    if (cell != start) {
        status_add_fatigue(enemy);
        steering_relocate(board, slot, cell);
    }
}

static void strike(struct board *board, const struct building *tower, int32_t slot, int32_t pct,
                   struct point from)
{
    const struct weapon *weapon = &tower->tower.weapon;
    struct hit hit = impact_hit(board, tower, slot);
    hit.damage = int_percent(hit.damage, pct);
    damage_hit(board, slot, &hit, from);
    for (int32_t i = 0; i < weapon->inflict_count; i++) {
        status_inflict(board, slot, weapon->inflicts[i], tower->at);
    }
    if (weapon->pull_cells > 0) {
        pull(board, slot, weapon->pull_cells);
    }
}

/* The nearest visible enemy that the chain has not been through, or NONE. */
static int32_t next_link(const struct board *board, const struct weapon *weapon, struct point from,
                         const int32_t linked_ids[], int32_t link_count)
{
    const struct handles *near =
        occupancy_near(board, from, weapon->chain_tenths, weapon_layers(weapon));
    int32_t best = NONE;
    int64_t best_distance = INT64_MAX;
    for (int32_t i = 0; i < near->count; i++) {
        struct handle enemy = near->items[i];
        int64_t distance = point_distance_squared(from, board_enemy_at(board, enemy.slot));
        bool fresh = distance < best_distance && enemy_is_visible(board, enemy.slot);
        for (int32_t link = 0; fresh && link < link_count; link++) {
            fresh = linked_ids[link] != enemy.id;
        }
        if (fresh) {
            best = enemy.slot;
            best_distance = distance;
        }
    }
    return best;
}

static void run_chain(struct board *board, const struct building *tower)
{
    const struct weapon *weapon = &tower->tower.weapon;
    struct handle victim = tower->tower.shot.victim;
    int32_t linked_ids[MAX_CHAIN + 1] = {victim.id};
    struct point from = tower->tower.shot.aim;
    int32_t pct = 100;
    for (int32_t link = 1; link <= weapon->chain; link++) {
        int32_t slot = next_link(board, weapon, from, linked_ids, link);
        if (slot == NONE) {
            return;
        }
        struct point at = board_enemy_at(board, slot);
        linked_ids[link] = board->enemies.pool.ids[slot];
        pct = int_percent(pct, weapon->chain_pct);
        strike(board, tower, slot, pct, from);
        from = at;
    }
}

/* Gathers all on the line through the aim, and returns where that ends. */
static struct point gather_line(const struct board *board, const struct building *tower,
                                struct handles *victims)
{
    const struct weapon *weapon = &tower->tower.weapon;
    struct point aim = tower->tower.shot.aim;
    int32_t steps = point_chebyshev_steps(tower->at, aim);
    struct point end = aim;
    if (steps == 0) {
        occupancy_gather(board, grid_index(&board->grid, aim), weapon_layers(weapon), victims);
        return end;
    }
    for (int32_t step = 1;; step++) {
        struct point at = point_along(tower->at, aim, step, steps);
        /* Range and rock stop it only beyond the aim, since a shot never misses. */
        if (step > steps &&
            (!board_contains(board, at) || !within_tenths(tower->at, at, weapon->range_tenths) ||
             (!weapon->lobs && board_cell(board, at)->terrain == TERRAIN_ROCK))) {
            return end;
        }
        occupancy_gather(board, grid_index(&board->grid, at), weapon_layers(weapon), victims);
        end = at;
    }
}

static void gather_covered(const struct board *board, const struct tower *tower,
                           struct handles *victims)
{
    const struct coverage *coverage = coverage_of(board, tower);
    uint32_t layers = weapon_layers(&tower->weapon);
    for (int32_t i = 0; i < coverage->count; i++) {
        const struct region *region = &board->regions[coverage->regions[i].region];
        uint64_t cells = region_occupied(region, layers) & coverage->regions[i].cells;
        for (; cells != 0; cells &= cells - 1) {
            occupancy_gather(board, region_first_cell(board, region, cells), layers, victims);
        }
    }
}

static void gather_bolt(const struct board *board, const struct tower *tower,
                        struct handles *victims)
{
    struct handle victim = tower->shot.victim;
    if (tower->weapon.splash_tenths > 0) {
        occupancy_near(board, tower->shot.aim, tower->weapon.splash_tenths,
                       weapon_layers(&tower->weapon));
    } else if (pool_holds(&board->enemies.pool, victim) &&
               !(board->enemies.records[victim.slot].flags & (ENEMY_BURROWED | ENEMY_LEAVING))) {
        handles_add(victims, victim);
    }
}

/* Victims are struck in order of id, which in a large horde is all over the arrays. */
static void prefetch_victim(const struct enemies *enemies, const struct weapon *weapon,
                            int32_t slot)
{
    enemies_prefetch(enemies, slot);
    for (int32_t i = 0; i < weapon->inflict_count; i++) {
        const struct status_column *column = &enemies->statuses[weapon->inflicts[i].status];
        cache_prefetch(&column->ticks_left[slot]);
        cache_prefetch(&column->power[slot]);
    }
}

void impact_land(struct board *board, const struct building *tower)
{
    const struct weapon *weapon = &tower->tower.weapon;
    struct handles *victims = &board->scratch->nearby;
    struct event *impact = emit_building(board, EVENT_IMPACT, tower, 0);
    victims->count = 0;
    if (weapon->attack == ATTACK_PULSE) {
        impact->amount = weapon->range_tenths;
        gather_covered(board, &tower->tower, victims);
        handles_sort(victims);
    } else if (weapon->attack == ATTACK_LINE) {
        impact->at = gather_line(board, tower, victims);
        handles_sort(victims);
    } else {
        impact->at = tower->tower.shot.aim;
        impact->amount = weapon->splash_tenths;
        gather_bolt(board, &tower->tower, victims);
    }
    for (int32_t i = 0; i < victims->count; i++) {
        if (i + PREFETCH_AHEAD < victims->count) {
            prefetch_victim(&board->enemies, weapon, victims->items[i + PREFETCH_AHEAD].slot);
        }
        strike(board, tower, victims->items[i].slot, 100, tower->at);
    }
    if (weapon->attack == ATTACK_BOLT) {
        run_chain(board, tower);
    }
}
