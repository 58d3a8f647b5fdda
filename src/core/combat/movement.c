#include "core/combat/movement.h"

#include "base/cache.h"
#include "core/combat/damage.h"
#include "core/combat/enemy.h"
#include "core/combat/status.h"
#include "core/combat/steering.h"
#include "core/combat/sweep.h"
#include "core/state/occupancy.h"
#include "core/state/scratch.h"

enum {
    /* A boss loses this fraction of the share of health that a trap takes from others. */
    BOSS_TRAP_DIVISOR = 4,
    PREFETCH_AHEAD = 32,
};

static int32_t next_cell_in_flight(const struct board *board, int32_t slot)
{
    struct point origin = board_enemy_origin(board, slot);
    struct point base = grid_point(&board->grid, board->base);
    int32_t steps_left = flight_steps(board_enemy_at(board, slot), base) - 1;
    return grid_index(&board->grid, flight_cell(origin, base, steps_left));
}

static bool is_beside_wall(const struct board *board, int32_t cell)
{
    for (int32_t direction = 0; direction < DIRECTION_COUNT; direction++) {
        int32_t slot = board->cells[grid_step(&board->grid, cell, direction)].building;
        if (slot != NONE && board_kind_of(board, &board->buildings[slot])->role == ROLE_WALL) {
            return true;
        }
    }
    return false;
}

static bool has_thorns(const struct board *board, int32_t cell)
{
    return board->effect_totals[EFFECT_THORNS] > 0 && is_beside_wall(board, cell);
}

/* The only building that can be walked into is a trap. */
static void note_if_trapped(struct board *board, int32_t slot, int32_t cell)
{
    if ((board->cells[cell].building != NONE || has_thorns(board, cell)) &&
        !(board->enemies.records[slot].flags & ENEMY_BURROWED)) {
        handles_add(&board->scratch->trapped, pool_handle(&board->enemies.pool, slot));
    }
}

static void fly_on(struct board *board, int32_t slot)
{
    int32_t cell = next_cell_in_flight(board, slot);
    if (cell == board->base) {
        steering_mark_leaving(board, slot);
    } else {
        occupancy_move(board, slot, cell);
    }
}

static void walk_on(struct board *board, int32_t slot, struct enemy_position *position,
                    int32_t cell)
{
    if (cell == board->base) {
        steering_mark_leaving(board, slot);
        return;
    }
    if (position->cloaked) {
        occupancy_move(board, slot, cell);
    } else {
        occupancy_unlist(board, position, LAYER_GROUND);
        position->cell = cell;
        occupancy_list(board, slot, position, LAYER_GROUND);
    }
    enemy_position_face(position, position->heading, board->occupants[cell].heading);
    note_if_trapped(board, slot, cell);
}

/* Takes those who have come to the edge of their cell into the next, or out through the base. */
static void cross(struct board *board, const int32_t crossed[], int32_t count)
{
    /* A table, because a branch on the heading of each enemy would be mispredicted. */
    int32_t strides[DIRECTION_COUNT];
    for (int32_t direction = 0; direction < DIRECTION_COUNT; direction++) {
        strides[direction] = grid_step(&board->grid, 0, direction);
    }
    struct enemy_position *positions = board->enemies.positions;
    if (count > board->bags.span) {
        bags_prefetch_pages(&board->bags);
    }
    for (int32_t i = 0; i < count; i++) {
        if (i + PREFETCH_AHEAD < count) {
            cache_prefetch(&positions[crossed[i + PREFETCH_AHEAD]]);
        }
        int32_t slot = crossed[i];
        struct enemy_position *position = &positions[slot];
        if (position->layer == LAYER_AIR) {
            fly_on(board, slot);
        } else {
            walk_on(board, slot, position, position->cell + strides[position->heading]);
        }
    }
}

static void trigger_trap(struct board *board, int32_t slot)
{
    int32_t cell = board->enemies.positions[slot].cell;
    struct point at = board_enemy_at(board, slot);
    int32_t trap = board->cells[cell].building;
    if (trap != NONE) {
        const struct weapon *weapon = &board_tier_of(board, &board->buildings[trap])->weapon;
        int32_t wound = int_percent(board->enemies.records[slot].hp, weapon->health_pct) /
                        (enemy_kind_of(board, slot)->boss ? BOSS_TRAP_DIVISOR : 1);
        if (weapon->damage + wound > 0) {
            struct hit hit = {weapon->damage + wound, weapon->damage_kind, trap,
                              weapon->execute_pct};
            damage_hit(board, slot, &hit, at);
        }
        for (int32_t i = 0; i < weapon->inflict_count; i++) {
            status_inflict(board, slot, weapon->inflicts[i], at);
        }
    }
    if (has_thorns(board, cell) && !(board->enemies.records[slot].flags & ENEMY_LEAVING)) {
        struct hit hit = {board->effect_totals[EFFECT_THORNS], NONE, NONE, 0};
        damage_hit(board, slot, &hit, at);
    }
}

void movement_step(struct board *board)
{
    struct enemies *enemies = &board->enemies;
    struct scratch *scratch = board->scratch;
    if (enemies->pool.active == 0) {
        return;
    }
    /* A slot that is free or past the span has no speed, so it never crosses. */
    MEMORY_RESERVE(scratch->crossed, scratch->crossed_capacity, enemies->capacity);
    int32_t count =
        sweep_advance(enemies->progress, enemies->speed, enemies->pool.span, scratch->crossed);
    if (count == 0) {
        return;
    }
    struct handles *trapped = &scratch->trapped;
    trapped->count = 0;
    cross(board, scratch->crossed, count);
    handles_sort(trapped);
    for (int32_t i = 0; i < trapped->count; i++) {
        trigger_trap(board, trapped->items[i].slot);
    }
}
