#include "core/combat/movement.h"

#include "core/combat/damage.h"
#include "core/combat/enemy.h"
#include "core/combat/gait.h"
#include "core/combat/status.h"
#include "core/combat/sweep.h"
#include "core/state/scratch.h"

enum {
    PREFETCH_AHEAD = 8,
};

static int32_t next_cell(const struct board *board, int32_t slot)
{
    const struct enemy *enemy = &board->enemies.records[slot];
    if (enemy_layer(enemy) == LAYER_GROUND) {
        return grid_step(&board->grid, enemy->cell, enemy->heading);
    }
    struct point base = grid_point(&board->grid, board->base);
    int32_t steps_left = flight_steps(board_enemy_at(board, slot), base) - 1;
    return grid_index(&board->grid, flight_cell(spot_point(enemy->origin), base, steps_left));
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

static void cross(struct board *board, int32_t slot)
{
    const struct enemy *enemy = &board->enemies.records[slot];
    int32_t cell = next_cell(board, slot);
    if (cell == board->base) {
        gait_leave(board, slot);
        return;
    }
    gait_enter(board, slot, cell, enemy->heading);
    /* The only building that can be walked into is a trap. */
    if (!(enemy->flags & (ENEMY_FLYING | ENEMY_BURROWED)) &&
        (board->cells[cell].building != NONE || has_thorns(board, cell))) {
        handles_add(&board->scratch->trapped, pool_handle(&board->enemies.pool, slot));
    }
}

static void spring(struct board *board, int32_t slot)
{
    int32_t cell = board->enemies.records[slot].cell;
    struct point at = board_enemy_at(board, slot);
    int32_t trap = board->cells[cell].building;
    if (trap != NONE) {
        const struct weapon *weapon = &board_tier_of(board, &board->buildings[trap])->weapon;
        if (weapon->damage > 0) {
            struct blow blow = {weapon->damage, weapon->damage_kind, trap, weapon->execute_pct};
            damage_hit(board, slot, &blow, at);
        }
        for (int32_t i = 0; i < weapon->inflict_count; i++) {
            status_inflict(board, slot, weapon->inflicts[i], at);
        }
    }
    if (has_thorns(board, cell) && !(board->enemies.records[slot].flags & ENEMY_LEAVING)) {
        struct blow blow = {board->effect_totals[EFFECT_THORNS], NONE, NONE, 0};
        damage_hit(board, slot, &blow, at);
    }
}

/*
 * In a large horde each crossing would wait for memory three times over: for the enemy's record,
 * and for its two neighbours in the cell's list. So those are asked for some way ahead.
 */
static void cross_all(struct board *board, int32_t first, const struct sweep *crossed)
{
    const struct enemy *records = board->enemies.records;
    for (int32_t i = 0; i < crossed->count; i++) {
        if (i + 2 * PREFETCH_AHEAD < crossed->count) {
            const struct enemy *soon = &records[first + crossed->offsets[i + PREFETCH_AHEAD]];
            __builtin_prefetch(&records[first + crossed->offsets[i + 2 * PREFETCH_AHEAD]]);
            __builtin_prefetch(&records[int_max(0, soon->next_in_cell)]);
            __builtin_prefetch(&records[int_max(0, soon->previous_in_cell)]);
        }
        cross(board, first + crossed->offsets[i]);
    }
}

void movement_step(struct board *board)
{
    struct enemies *enemies = &board->enemies;
    struct handles *trapped = &board->scratch->trapped;
    trapped->count = 0;
    /* A free slot has no speed, so it never crosses. */
    for (int32_t first = 0; enemies->pool.active > 0 && first < enemies->pool.span;
         first += SWEEP_SLOTS) {
        struct sweep crossed;
        sweep_advance(enemies->progress + first, enemies->speed + first,
                      int_min(enemies->pool.span - first, SWEEP_SLOTS), &crossed);
        cross_all(board, first, &crossed);
    }
    handles_sort(trapped->items, trapped->count);
    for (int32_t i = 0; i < trapped->count; i++) {
        spring(board, trapped->items[i].slot);
    }
}
