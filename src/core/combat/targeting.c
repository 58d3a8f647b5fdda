#include "core/combat/targeting.h"

#include "core/combat/coverage.h"
#include "core/combat/enemy.h"
#include "core/combat/weapon.h"
#include "core/state/occupancy.h"

/* The best enemy so far: the lowest rank, and among equals the lowest id. */
struct target_choice {
    int32_t slot;
    int64_t rank;
};

static bool is_worth_a_shot(const struct board *board, int32_t slot)
{
    const struct enemy *enemy = &board->enemies.records[slot];
    return enemy->incoming < enemy->hp + enemy->shield && enemy_is_visible(board, slot);
}

bool targeting_can_shoot(const struct board *board, const struct building *tower, int32_t slot)
{
    const struct weapon *weapon = &tower->tower.weapon;
    return weapon_layers(weapon) >> enemy_layer(&board->enemies.records[slot]) & 1 &&
           is_worth_a_shot(board, slot) &&
           weapon_reaches(board, weapon, tower->at, board_enemy_at(board, slot));
}

static bool has_layer_near(const struct board *board, const struct building *tower,
                           enum layer layer)
{
    const struct weapon *weapon = &tower->tower.weapon;
    return weapon->attack != ATTACK_NONE && weapon_layers(weapon) >> layer & 1 &&
           occupancy_any(board, occupancy_bounds(board, tower->at, weapon->range_tenths), layer);
}

bool targeting_has_enemy_near(const struct board *board, const struct building *tower)
{
    return has_layer_near(board, tower, LAYER_GROUND) || has_layer_near(board, tower, LAYER_AIR);
}

static int32_t remaining_units(const struct board *board, int32_t cell, enum layer layer,
                               int32_t slot)
{
    return layer == LAYER_GROUND ? walker_remaining_units(board, slot, cell)
                                 : enemy_remaining_units(board, slot);
}

static int64_t rank_of(const struct board *board, const struct building *tower, int32_t cell,
                       enum layer layer, int32_t slot)
{
    const struct enemy *enemy = &board->enemies.records[slot];
    switch (tower->tower.priority) {
    case PRIORITY_FIRST:
        return remaining_units(board, cell, layer, slot);
    case PRIORITY_LAST:
        return -remaining_units(board, cell, layer, slot);
    case PRIORITY_STRONG:
        return -(enemy->hp + enemy->shield);
    case PRIORITY_WEAK:
        return enemy->hp + enemy->shield;
    case PRIORITY_CLOSE:
        return point_distance_squared(tower->at, grid_point(&board->grid, cell));
    default:
        return -board->occupants[cell].count[layer];
    }
}

static void choose_in_cell(const struct board *board, const struct building *tower, int32_t cell,
                           enum layer layer, struct target_choice *best)
{
    const int32_t *ids = board->enemies.pool.ids;
    OCCUPANTS_FOR_EACH (slot, board, cell, layer) {
        struct target_choice choice = {slot, rank_of(board, tower, cell, layer, slot)};
        bool better = best->slot == NONE || choice.rank < best->rank ||
                      (choice.rank == best->rank && ids[slot] < ids[best->slot]);
        if (better && is_worth_a_shot(board, slot)) {
            *best = choice;
        }
    }
}

/* Lists the cells in the tower's reach that hold an enemy of the layer, and returns how many. */
static int32_t list_occupied(const struct board *board, const struct coverage *coverage,
                             enum layer layer, int32_t cells[])
{
    int32_t count = 0;
    for (int32_t i = 0; i < coverage->count; i++) {
        const struct region *region = &board->regions[coverage->regions[i].region];
        uint64_t occupied = region->occupied[layer] & coverage->regions[i].cells;
        for (; occupied != 0; occupied &= occupied - 1) {
            cells[count++] = region_first_cell(board, region, occupied);
        }
    }
    return count;
}

/*
 * A walker in a cell nearer the base is always ahead of one in a farther cell. So "first" begins
 * with the nearest cell, and skips those behind its best target so far. With a `sign` of -1 it is
 * the same for "last".
 */
static void choose_by_distance(const struct board *board, const struct building *tower,
                               int32_t cells[], int32_t count, int32_t sign,
                               struct target_choice *best)
{
    const int32_t *steps = board->field.steps;
    int32_t nearest = 0;
    for (int32_t i = 1; i < count; i++) {
        nearest = sign * steps[cells[i]] < sign * steps[cells[nearest]] ? i : nearest;
    }
    int32_t first = cells[nearest];
    cells[nearest] = cells[0];
    cells[0] = first;
    int32_t limit = INT32_MAX;
    for (int32_t i = 0; i < count; i++) {
        if (sign * steps[cells[i]] <= limit) {
            choose_in_cell(board, tower, cells[i], LAYER_GROUND, best);
            limit = best->slot != NONE ? sign * steps[board->enemies.positions[best->slot].cell]
                                       : limit;
        }
    }
}

static int32_t choose_target(const struct board *board, const struct building *tower)
{
    const struct coverage *coverage = coverage_of(board, &tower->tower);
    enum priority priority = tower->tower.priority;
    int32_t *cells = board->scratch->queue;
    struct target_choice best = {.slot = NONE};
    for (enum layer layer = 0; layer < LAYER_COUNT; layer++) {
        bool hits = weapon_layers(&tower->tower.weapon) >> layer & 1;
        int32_t count = hits ? list_occupied(board, coverage, layer, cells) : 0;
        if (count > 1 && layer == LAYER_GROUND &&
            (priority == PRIORITY_FIRST || priority == PRIORITY_LAST)) {
            choose_by_distance(board, tower, cells, count, priority == PRIORITY_FIRST ? 1 : -1,
                               &best);
            continue;
        }
        for (int32_t i = 0; i < count; i++) {
            choose_in_cell(board, tower, cells[i], layer, &best);
        }
    }
    return best.slot;
}

void targeting_choose(struct board *board, struct building *tower)
{
    int32_t slot = board->hooks.choose_target != NULL ? board->hooks.choose_target(board, tower)
                                                      : choose_target(board, tower);
    tower->tower.target =
        slot != NONE ? pool_handle(&board->enemies.pool, slot) : (struct handle){0};
    tower->tower.streak = 0;
}

static void reveal_cell(struct board *board, int32_t cell, bool is_watched)
{
    struct enemy *records = board->enemies.records;
    for (int32_t layer = 0; layer < LAYER_COUNT; layer++) {
        OCCUPANTS_FOR_EACH (slot, board, cell, layer) {
            if (records[slot].flags & ENEMY_CLOAKED) {
                enemy_set_flag(&records[slot], ENEMY_REVEALED, is_watched);
            }
        }
    }
}

static void vision_pass(struct board *board)
{
    for (int32_t i = 0; i < board->region_columns * board->region_rows; i++) {
        const struct region *region = &board->regions[i];
        if (region->cloaked == 0 && !board->hooks.ignore_regions) {
            continue;
        }
        uint64_t watched = coverage_watched(board)[i];
        for (uint64_t cells = region_occupied(region, LAYERS_ALL); cells != 0; cells &= cells - 1) {
            reveal_cell(board, region_first_cell(board, region, cells),
                        watched >> __builtin_ctzll(cells) & 1);
        }
    }
}

static bool covers_an_enemy(const struct board *board, const struct tower *tower)
{
    const struct coverage *coverage = coverage_of(board, tower);
    uint64_t ground = 0;
    uint64_t air = 0;
    for (int32_t i = 0; i < coverage->count; i++) {
        struct covered_region covered = coverage->regions[i];
        ground |= board->regions[covered.region].occupied[LAYER_GROUND] & covered.cells;
        air |= board->regions[covered.region].occupied[LAYER_AIR] & covered.cells;
    }
    return (ground != 0 && tower->weapon.hits_ground) || (air != 0 && tower->weapon.hits_air) ||
           board->hooks.ignore_regions;
}

static void attack_pass(struct board *board)
{
    struct wheel *turns = &board->scratch->tower_turns;
    wheel_turn(turns, board->state.tick, board->towers.count);
    for (int32_t i = 0; i < board->towers.count; i++) {
        struct building *tower = &board->buildings[board->towers.items[i].slot];
        if (tower->tower.target.id == 0 && covers_an_enemy(board, &tower->tower)) {
            targeting_choose(board, tower);
            wheel_schedule(turns, i, board->state.tick);
        }
    }
}

void targeting_step(struct board *board)
{
    if (board->state.tick % TARGETING_PASS_TICKS != 0 || board->enemies.pool.active == 0) {
        return;
    }
    if (board->state.tick / TARGETING_PASS_TICKS % 2 == 0) {
        vision_pass(board);
    } else {
        attack_pass(board);
    }
}
