#include "core/combat/targeting.h"

#include "base/macros.h"
#include "base/memory.h"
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

/*
 * A tower's cells are sorted by distance to the base, and a walker in a nearer cell is always ahead
 * of one in a farther cell. So "first" and "last" stop at the first distance that has a target.
 */
static void choose_in_layer(const struct board *board, const struct building *building,
                            enum layer layer, struct target_choice *best)
{
    const struct tower *tower = &building->tower;
    bool backwards = tower->priority == PRIORITY_LAST;
    bool stops_early = layer == LAYER_GROUND && (backwards || tower->priority == PRIORITY_FIRST);
    const int32_t *steps = board->field.steps;
    for (int32_t i = 0; i < tower->covered_count; i++) {
        int32_t cell =
            board->covered[tower->first_covered + (backwards ? tower->covered_count - 1 - i : i)];
        if (board->occupants[cell].count[layer] == 0) {
            continue;
        }
        if (stops_early && best->slot != NONE &&
            steps[cell] != steps[board->enemies.positions[best->slot].cell]) {
            return;
        }
        choose_in_cell(board, building, cell, layer, best);
    }
}

static int32_t choose_target(const struct board *board, const struct building *tower)
{
    struct target_choice best = {.slot = NONE};
    if (has_layer_near(board, tower, LAYER_GROUND)) {
        choose_in_layer(board, tower, LAYER_GROUND, &best);
    }
    if (has_layer_near(board, tower, LAYER_AIR)) {
        choose_in_layer(board, tower, LAYER_AIR, &best);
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

static void reveal_cell(struct board *board, int32_t cell)
{
    struct enemy *records = board->enemies.records;
    for (int32_t layer = 0; layer < LAYER_COUNT; layer++) {
        OCCUPANTS_FOR_EACH (slot, board, cell, layer) {
            if (records[slot].flags & ENEMY_CLOAKED) {
                enemy_set_flag(&records[slot], ENEMY_REVEALED, board->watched[cell]);
            }
        }
    }
}

static void reveal_region(struct board *board, struct point corner)
{
    int32_t right = int_min(corner.x + REGION_CELLS, board->grid.width);
    int32_t bottom = int_min(corner.y + REGION_CELLS, board->grid.height);
    for (struct point at = corner; at.y < bottom; at.y++) {
        for (at.x = corner.x; at.x < right; at.x++) {
            reveal_cell(board, grid_index(&board->grid, at));
        }
    }
}

static void vision_pass(struct board *board)
{
    for (struct point at = {0, 0}; at.y < board->grid.height; at.y += REGION_CELLS) {
        for (at.x = 0; at.x < board->grid.width; at.x += REGION_CELLS) {
            if (board_region(board, at)->cloaked > 0 || board->hooks.ignore_regions) {
                reveal_region(board, at);
            }
        }
    }
}

static void attack_pass(struct board *board)
{
    for (int32_t i = 0; i < board->towers.count; i++) {
        struct building *tower = &board->buildings[board->towers.items[i].slot];
        if (tower->tower.target.id == 0) {
            targeting_choose(board, tower);
        }
    }
}

void targeting_step(struct board *board)
{
    coverage_refresh(board);
    if (board->state.tick % TARGETING_PASS_TICKS != 0 || board->enemies.pool.active == 0) {
        return;
    }
    if (board->state.tick / TARGETING_PASS_TICKS % 2 == 0) {
        vision_pass(board);
    } else {
        attack_pass(board);
    }
}

static void mark_watched_near(struct board *board, struct point centre)
{
    int32_t sight_tenths =
        int_clamp(board->content->rules.combat.sight_tenths + board->effect_totals[EFFECT_SIGHT], 0,
                  MAX_RANGE_TENTHS);
    struct bounds bounds = occupancy_bounds(board, centre, sight_tenths);
    for (struct point at = bounds.first; at.y <= bounds.last.y; at.y++) {
        for (at.x = bounds.first.x; at.x <= bounds.last.x; at.x++) {
            if (within_tenths(centre, at, sight_tenths) && weapon_sees(board, centre, at)) {
                board->watched[grid_index(&board->grid, at)] = 1;
            }
        }
    }
}

/* Cells that no walker can be in matter only against flyers, and go last. */
static int32_t coverage_rank(const struct board *board, int32_t cell)
{
    return board->field.steps[cell] != FIELD_UNREACHED ? board->field.steps[cell] : INT32_MAX;
}

/* Shell's sort: the lists are short, and qsort may allocate, as a tick must not. */
static void sort_nearest_first(const struct board *board, int32_t cells[], int32_t count)
{
    static const int32_t gaps[] = {57, 10, 1};
    for (int32_t pass = 0; pass < COUNT_OF(gaps); pass++) {
        int32_t gap = gaps[pass];
        for (int32_t next = gap; next < count; next++) {
            int32_t cell = cells[next];
            int32_t rank = coverage_rank(board, cell);
            int32_t at = next;
            for (; at >= gap && coverage_rank(board, cells[at - gap]) > rank; at -= gap) {
                cells[at] = cells[at - gap];
            }
            cells[at] = cell;
        }
    }
}

static void cover(struct board *board, struct building *building)
{
    struct tower *tower = &building->tower;
    struct bounds bounds = occupancy_bounds(board, building->at, tower->weapon.range_tenths);
    tower->first_covered = board->covered_count;
    for (struct point at = bounds.first; at.y <= bounds.last.y; at.y++) {
        for (at.x = bounds.first.x; at.x <= bounds.last.x; at.x++) {
            int32_t cell = grid_index(&board->grid, at);
            if (!weapon_reaches(board, &tower->weapon, building->at, at)) {
                continue;
            }
            board->watched[cell] |= tower->weapon.reveals;
            if (board->field.steps[cell] != FIELD_UNREACHED || tower->weapon.hits_air) {
                MEMORY_RESERVE(board->covered, board->covered_capacity, board->covered_count + 1);
                board->covered[board->covered_count++] = cell;
            }
        }
    }
    tower->covered_count = board->covered_count - tower->first_covered;
    if (tower->covered_count > 0) {
        sort_nearest_first(board, board->covered + tower->first_covered, tower->covered_count);
    }
}

void coverage_refresh(struct board *board)
{
    if (board->coverage_revision == board->layout_revision) {
        return;
    }
    board->coverage_revision = board->layout_revision;
    board->covered_count = 0;
    MEMORY_CLEAR(board->watched, board->grid.cell_count);
    for (int32_t i = 0; i < board->towers.count; i++) {
        struct building *building = &board->buildings[board->towers.items[i].slot];
        mark_watched_near(board, building->at);
        cover(board, building);
    }
}
